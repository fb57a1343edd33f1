package dev.headrace.datastream.state;

/** A function that keeps operator state. Any function may implement it, rich or not. */
public interface CheckpointedFunction {
    /** Called before the function is opened. */
    void initializeState(FunctionInitializationContext context) throws Exception;

    /** Called between two records when a checkpoint is taken: write the function's fields to its state. */
    void snapshotState(FunctionSnapshotContext context) throws Exception;
}
