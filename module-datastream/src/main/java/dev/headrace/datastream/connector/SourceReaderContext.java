package dev.headrace.datastream.connector;

/** Where a subtask's copy of a {@link Source} runs. */
public interface SourceReaderContext {
    /** From 0. */
    int getIndexOfSubtask();

    int currentParallelism();
}
