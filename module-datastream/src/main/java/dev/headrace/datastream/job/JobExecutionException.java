package dev.headrace.datastream.job;

import org.jspecify.annotations.Nullable;

/** A job did not finish. The message names the operator and subtask, and the cause is what was thrown there. */
public class JobExecutionException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public JobExecutionException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
