package dev.headrace.datastream.spi.support;

import org.jspecify.annotations.Nullable;

/** Closes several things, each even if an earlier one throws, and keeps the first exception. */
public final class Closer {
    private @Nullable Throwable first;

    public Closer() {}

    public void close(AutoCloseable resource) {
        try {
            resource.close();
        } catch (Throwable thrown) {
            if (first == null) {
                first = thrown;
            } else if (!first.equals(thrown)) {
                first.addSuppressed(thrown);
            }
        }
    }

    public void rethrow() throws Exception {
        if (first != null) {
            throw Throwables.asException(first);
        }
    }
}
