package dev.headrace.memory;

import java.io.IOException;

/** A {@link MemoryManager}'s budget does not cover a request. Nothing was allocated. */
public final class MemoryAllocationException extends IOException {
    private static final long serialVersionUID = 1L;

    MemoryAllocationException(String message) {
        super(message);
    }
}
