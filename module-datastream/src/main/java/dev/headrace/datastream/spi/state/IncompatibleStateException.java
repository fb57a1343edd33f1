package dev.headrace.datastream.spi.state;

import dev.headrace.datastream.job.SuppressRestartsException;
import org.jspecify.annotations.Nullable;

/** Stored state does not fit what the job now asks for. Trying again cannot help. */
public final class IncompatibleStateException extends SuppressRestartsException {
    private static final long serialVersionUID = 1L;

    private final String reason;

    public IncompatibleStateException(String stateName, String reason) {
        this(stateName, reason, null);
    }

    /** For a stored value that today's classes cannot take, such as an enum constant that is gone. */
    public static IncompatibleStateException unreadable(String stateName, Exception cause) {
        return new IncompatibleStateException(stateName, "a stored value cannot be read. " + cause.getMessage(), cause);
    }

    private IncompatibleStateException(String stateName, String reason, @Nullable Exception cause) {
        super(
                "Cannot restore the state \"" + stateName + "\": " + reason
                        + " Undo the change, or give the operator a new uid and restore with unclaimed state allowed,"
                        + " which starts it empty.",
                cause);
        this.reason = reason;
    }

    public String reason() {
        return reason;
    }
}
