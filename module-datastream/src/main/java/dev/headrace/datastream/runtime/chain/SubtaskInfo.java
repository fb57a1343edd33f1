package dev.headrace.datastream.runtime.chain;

import dev.headrace.datastream.rich.TaskInfo;
import dev.headrace.datastream.runtime.core.OperatorFailure;
import dev.headrace.datastream.spi.graph.StreamNode;

/** The {@link TaskInfo} of one operator's subtask. */
public record SubtaskInfo(StreamNode operator, int index, int attempt) implements TaskInfo {
    @Override
    public String getTaskName() {
        return operator.name();
    }

    @Override
    public int getIndexOfThisSubtask() {
        return index;
    }

    @Override
    public int getNumberOfParallelSubtasks() {
        return operator.parallelism();
    }

    @Override
    public int getMaxNumberOfParallelSubtasks() {
        return operator.keyGroups();
    }

    @Override
    public int getAttemptNumber() {
        return attempt;
    }

    /** Blames the operator, unless something further down has been blamed. */
    public OperatorFailure failure(Throwable thrown) {
        return OperatorFailure.of("Operator \"" + operator.name() + "\"", this, thrown);
    }
}
