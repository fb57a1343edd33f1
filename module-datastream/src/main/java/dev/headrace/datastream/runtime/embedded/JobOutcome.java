package dev.headrace.datastream.runtime.embedded;

import dev.headrace.datastream.job.JobCancellationException;
import dev.headrace.datastream.job.JobExecutionException;
import dev.headrace.datastream.job.JobExecutionResult;
import dev.headrace.datastream.job.JobStatus;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;

/**
 * The result of a job, which can be made to fail without any allocation, so that no caller waits for ever on a full heap.
 *
 * <p><b>Thread:</b> the supervisor's completes it, and any may ask.
 */
final class JobOutcome {
    private final CompletableFuture<CompletableFuture<JobExecutionResult>> chosen = new CompletableFuture<>();
    private final CompletableFuture<JobExecutionResult> result = chosen.thenCompose(given -> given);
    private final CompletableFuture<JobExecutionResult> unexplained = failed(new JobExecutionException(
            "The job has failed, and the heap was too full to say why.", new OutOfMemoryError()));
    private volatile JobStatus status = JobStatus.FAILED;

    static {
        // The JVM allocates as it links each step for the first time.
        JobOutcome rehearsal = new JobOutcome();
        var unused = List.of(rehearsal.future().copy(), rehearsal.future().copy());
        rehearsal.failUnexplained();
    }

    // Futures pass this kind of exception on as it is, and would wrap any other.
    private static CompletableFuture<JobExecutionResult> failed(JobExecutionException failure) {
        return CompletableFuture.failedFuture(new CompletionException(failure));
    }

    CompletableFuture<JobExecutionResult> future() {
        return result.copy();
    }

    /** Null until the job has ended. */
    @Nullable
    JobStatus status() {
        return result.isDone() ? status : null;
    }

    void finish(JobExecutionResult finished) {
        choose(CompletableFuture.completedFuture(finished), JobStatus.FINISHED);
    }

    void fail(JobExecutionException failure) {
        choose(failed(failure), failure instanceof JobCancellationException ? JobStatus.CANCELED : JobStatus.FAILED);
    }

    /** Unless there is a result already. Either way it tells those who have not heard yet. */
    void failUnexplained() {
        while (true) {
            try {
                choose(unexplained, JobStatus.FAILED);
                if (result.isDone()) {
                    result.complete(null);
                }
                return;
            } catch (OutOfMemoryError inOneCallback) {
                // That one is dropped, and the next call goes on with the others.
            }
        }
    }

    private void choose(CompletableFuture<JobExecutionResult> outcome, JobStatus ending) {
        if (!chosen.isDone()) {
            status = ending;
        }
        chosen.complete(outcome);
    }
}
