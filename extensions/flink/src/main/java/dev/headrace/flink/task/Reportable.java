package dev.headrace.flink.task;

import dev.headrace.datastream.job.JobExecutionException;
import dev.headrace.datastream.spi.support.Throwables;
import java.util.List;
import org.apache.flink.util.SerializedThrowable;

/** Flink asks a failure for its message while it reports it, and if that throws, the task neither fails nor ends. */
final class Reportable {
    private Reportable() {}

    /** The failure itself, or else one of the same words and stack traces whose methods do not throw. */
    static RuntimeException of(RuntimeException failure) {
        try {
            var unused = new SerializedThrowable(failure);
            return failure;
        } catch (RuntimeException | LinkageError | AssertionError | StackOverflowError broken) {
            List<Throwable> chain = Throwables.chainOf(failure);
            Throwable copy = null;
            for (int i = chain.size() - 1; i > 0; i--) {
                copy = new RuntimeException(Throwables.describe(chain.get(i)), copy);
                copy.setStackTrace(chain.get(i).getStackTrace());
            }
            return new JobExecutionException(String.valueOf(failure.getMessage()), copy);
        }
    }
}
