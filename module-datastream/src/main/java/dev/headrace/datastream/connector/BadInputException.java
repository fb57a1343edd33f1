package dev.headrace.datastream.connector;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A source's input is at fault, so reading it again would fail again. The job stops, whatever its restart strategy. */
public class BadInputException extends IOException {
    private static final long serialVersionUID = 1L;

    public BadInputException(String message) {
        super(message);
    }

    public BadInputException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
