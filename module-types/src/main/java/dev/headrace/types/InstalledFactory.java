package dev.headrace.types;

import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;

/** Finds the {@link SerializerFactory} on first use. */
final class InstalledFactory {
    private static final @Nullable SerializerFactory FACTORY = ServiceLoader.load(
                    SerializerFactory.class, SerializerFactory.class.getClassLoader())
            .findFirst()
            .orElse(null);

    private InstalledFactory() {}

    static SerializerFactory get() {
        if (FACTORY == null) {
            throw new IllegalStateException(
                    "No serializer factory is installed. Add dev.headrace:headrace-serializers to the dependencies; when merging jars, merge their META-INF/services too.");
        }
        return FACTORY;
    }
}
