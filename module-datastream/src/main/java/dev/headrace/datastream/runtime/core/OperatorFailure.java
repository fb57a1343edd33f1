package dev.headrace.datastream.runtime.core;

import static java.util.Objects.requireNonNull;

import dev.headrace.datastream.job.JobExecutionException;
import dev.headrace.datastream.rich.TaskInfo;
import dev.headrace.datastream.spi.support.Throwables;

/** Carries an exception up through the operators before it in the chain, which leave it as it is. */
public final class OperatorFailure extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private OperatorFailure(String subject, Throwable cause) {
        super(subject, cause, false, false);
    }

    /** Blames {@code subject}, such as {@code Operator "Map"}, unless something further down has been blamed. */
    public static OperatorFailure of(String subject, TaskInfo task, Throwable thrown) {
        if (thrown instanceof OperatorFailure blamed) {
            return blamed;
        }
        return new OperatorFailure(
                "%s (subtask %d of %d)"
                        .formatted(subject, task.getIndexOfThisSubtask() + 1, task.getNumberOfParallelSubtasks()),
                thrown);
    }

    public JobExecutionException toJobFailure() {
        return new JobExecutionException(
                getMessage() + " failed: " + Throwables.describe(requireNonNull(getCause())), getCause());
    }
}
