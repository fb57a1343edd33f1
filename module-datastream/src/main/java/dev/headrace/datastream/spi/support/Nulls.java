package dev.headrace.datastream.spi.support;

import org.jspecify.annotations.Nullable;

/** Records may be null, although the API's type variables do not say so. */
public final class Nulls {
    private Nulls() {}

    /** Passes a value on as {@code T}: whether null is a {@code T} is the user's business. */
    @SuppressWarnings("NullAway")
    public static <T> T asRecord(@Nullable T value) {
        return value;
    }
}
