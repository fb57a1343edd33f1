package dev.headrace.datastream.job;

/** A job was cancelled before it finished. */
public final class JobCancellationException extends JobExecutionException {
    private static final long serialVersionUID = 1L;

    public JobCancellationException(String jobName) {
        super("The job \"" + jobName + "\" was cancelled.", null);
    }
}
