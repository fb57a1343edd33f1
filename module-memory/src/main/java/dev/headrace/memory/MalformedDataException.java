package dev.headrace.memory;

import java.io.IOException;

/** The bytes being read are truncated, corrupt, or were written for another type. */
public final class MalformedDataException extends IOException {
    private static final long serialVersionUID = 1L;

    public MalformedDataException(String message) {
        super(message);
    }

    public MalformedDataException(String message, Throwable cause) {
        super(message, cause);
    }
}
