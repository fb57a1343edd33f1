package dev.headrace.datastream.runtime.embedded;

import static java.util.Objects.requireNonNull;

import dev.headrace.datastream.job.JobClient;
import dev.headrace.datastream.job.JobExecutionException;
import dev.headrace.datastream.job.JobExecutionResult;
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
}
