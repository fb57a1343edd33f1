package dev.headrace.datastream.connector;

import dev.headrace.types.TypeInformation;
import dev.headrace.types.TypeSerializer;

/** Where a {@link SinkWriter} will run. */
public interface WriterInitContext extends InitContext {
    boolean isObjectReuseEnabled();

    /**
     * In a streaming job without checkpoints, has what the writer has staged committed soon, between two records. In
     * any other job it does nothing. Subtask's thread only.
     */
    void requestCommit();

    ProcessingTimeService getProcessingTimeService();

    /** A serializer for this subtask's thread, under the job's settings. */
    <T> TypeSerializer<T> createSerializer(TypeInformation<T> type);
}
