package dev.headrace.flink.task;

import java.util.Optional;
import org.apache.flink.util.SerializedThrowable;

/** Looks through a failure that has come from another of Flink's processes. */
public final class SentFailures {
    private SentFailures() {}

    /** Flink's own search throws a ClassCastException when it meets a plain {@code Exception}. */
    public static <T extends Throwable> Optional<T> find(Throwable failure, Class<T> type, ClassLoader loader) {
        Throwable cause = failure;
        while (cause != null && !type.isInstance(cause)) {
            Throwable original = cause instanceof SerializedThrowable sent ? sent.deserializeError(loader) : cause;
            cause = original instanceof SerializedThrowable || original.equals(cause) ? cause.getCause() : original;
        }
        return Optional.ofNullable(type.cast(cause));
    }
}
