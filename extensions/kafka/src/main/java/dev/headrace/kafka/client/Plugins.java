package dev.headrace.kafka.client;

import java.io.IOException;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Makes and closes the users' schemas, serializers and partitioners. */
public final class Plugins {
    private Plugins() {}

    public static <T> T instantiate(Class<T> type) {
        try {
            return type.getConstructor().newInstance();
        } catch (ReflectiveOperationException e) {
            throw new IllegalArgumentException(
                    "Cannot make a " + type.getName() + ". It needs a public constructor without arguments.", e);
        }
    }

    /** Closes those that are {@link AutoCloseable}, each once, and each even if an earlier one throws. */
    public static void close(@Nullable Object... plugins) throws IOException {
        IOException failure = null;
        Set<Object> closed = Collections.newSetFromMap(new IdentityHashMap<>());
        for (Object plugin : plugins) {
            try {
                if (plugin instanceof AutoCloseable closeable && closed.add(plugin)) {
                    closeable.close();
                }
            } catch (Exception e) {
                if (failure == null) {
                    failure =
                            new IOException("Cannot close " + plugin.getClass().getName() + ": " + e, e);
                } else {
                    failure.addSuppressed(e);
                }
            }
        }
        if (failure != null) {
            throw failure;
        }
    }
}
