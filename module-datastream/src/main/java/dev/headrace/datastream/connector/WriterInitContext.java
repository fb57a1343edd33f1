package dev.headrace.datastream.connector;

import dev.headrace.types.TypeInformation;
import dev.headrace.types.TypeSerializer;

/** Where a {@link SinkWriter} will run. */
public interface WriterInitContext extends InitContext {
    boolean isObjectReuseEnabled();

    ProcessingTimeService getProcessingTimeService();

    /** A serializer for this subtask's thread, under the job's settings. */
    <T> TypeSerializer<T> createSerializer(TypeInformation<T> type);
}
