package dev.headrace.datastream.connector;

import dev.headrace.types.TypeInformation;
import dev.headrace.types.TypeSerializer;

/** Where a {@link SinkWriter} will run. */
public interface WriterInitContext extends InitContext {
    boolean isObjectReuseEnabled();

    /**
     * Has what the writer has staged committed soon: by an early checkpoint or, in a job that takes none, between two
     * records. In batch mode it does nothing. Subtask's thread only.
     */
    void requestCommit();

    ProcessingTimeService getProcessingTimeService();

    /** A serializer for this subtask's thread, under the job's settings. */
    <T> TypeSerializer<T> createSerializer(TypeInformation<T> type);
}
