package dev.headrace.network;

import java.io.IOException;

/** The other end of an exchange has gone, or the thread was interrupted while it waited. */
public final class ExchangeClosedException extends IOException {
    private static final long serialVersionUID = 1L;

    public ExchangeClosedException(String message) {
        super(message);
    }

    public ExchangeClosedException(String message, Throwable cause) {
        super(message, cause);
    }
}
