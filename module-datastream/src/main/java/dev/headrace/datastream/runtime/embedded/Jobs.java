package dev.headrace.datastream.runtime.embedded;

import static java.util.Objects.requireNonNull;

import dev.headrace.datastream.job.JobCancellationException;
import dev.headrace.datastream.job.JobClient;
import dev.headrace.datastream.job.JobExecutionException;
import dev.headrace.datastream.job.JobExecutionResult;
import dev.headrace.datastream.spi.support.Log;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;

/** Waiting for jobs. */
public final class Jobs {
    private Jobs() {}

    /** The job's result, or its own exception with no wrapper. An interrupt cancels the job. */
    public static JobExecutionResult await(JobClient job) throws InterruptedException {
        try {
            return job.getJobExecutionResult().get();
        } catch (ExecutionException e) {
            throw (JobExecutionException) requireNonNull(e.getCause());
        } catch (InterruptedException e) {
            job.close();
            throw e;
        }
    }

    /** For a job whose result may never be asked for. */
    public static void logFailure(JobClient job, String name) {
        var unused = job.getJobExecutionResult().whenComplete((result, thrown) -> {
            Throwable failure = thrown instanceof CompletionException ? thrown.getCause() : thrown;
            if (failure != null && !(failure instanceof JobCancellationException)) {
                Log.error("The job \"" + name + "\" has failed.", failure);
            }
        });
    }
}
