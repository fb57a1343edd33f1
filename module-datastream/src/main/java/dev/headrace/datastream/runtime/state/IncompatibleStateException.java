package dev.headrace.datastream.runtime.state;

import dev.headrace.datastream.job.SuppressRestartsException;

/** Stored state does not fit what the job now asks for. Trying again cannot help. */
public final class IncompatibleStateException extends SuppressRestartsException {
    private static final long serialVersionUID = 1L;

    private final String reason;

    public IncompatibleStateException(String stateName, String reason) {
        super(
                "Cannot restore the state \"" + stateName + "\": " + reason
                        + " Undo the change, or give the operator a new uid and restore with unclaimed state allowed,"
                        + " which starts it empty.",
                null);
        this.reason = reason;
    }

    public String reason() {
        return reason;
    }
}
