package dev.headrace.datastream.connector;

import dev.headrace.types.TypeInformation;
import dev.headrace.types.TypeSerializer;

/** Where a subtask's copy of a {@link Source} runs. */
public interface SourceReaderContext {
    /** From 0. */
    int getIndexOfSubtask();

    int currentParallelism();

    /**
     * Fails the subtask. Any thread may call this, even one that has run out of heap, so it suits the handler of uncaught
     * exceptions on a source's own thread.
     */
    void fail(Throwable thrown);

    /** A serializer for this subtask's thread, under the job's settings. */
    <T> TypeSerializer<T> createSerializer(TypeInformation<T> type);
}
