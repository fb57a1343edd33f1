package dev.headrace.datastream.job;

import org.jspecify.annotations.Nullable;

/** A failure that would only happen again, such as malformed input. It ends the job, whatever the restart strategy. */
public class SuppressRestartsException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public SuppressRestartsException(Throwable cause) {
        super(cause);
    }

    public SuppressRestartsException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
