package dev.headrace.types;

import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;

/** Finds the {@link SerializerFactory} on first use. */
final class InstalledFactory {
    private static final String USUAL_PROVIDER = "dev.headrace.serializers.provider.GeneratingFactory";
    private static final @Nullable SerializerFactory FACTORY = find();

    private InstalledFactory() {}

    private static @Nullable SerializerFactory find() {
        try {
            // On the class path, a service look-up opens every jar, most of which a short job never needs.
            return Class.forName(USUAL_PROVIDER)
                    .asSubclass(SerializerFactory.class)
                    .getConstructor()
                    .newInstance();
        } catch (ReflectiveOperationException notVisible) {
            return ServiceLoader.load(SerializerFactory.class, SerializerFactory.class.getClassLoader())
                    .findFirst()
                    .orElse(null);
        }
    }

    static SerializerFactory get() {
        if (FACTORY == null) {
            throw new IllegalStateException(
                    "No serializer factory is installed. Add dev.headrace:headrace-serializers to the dependencies; when merging jars, merge their META-INF/services too.");
        }
        return FACTORY;
    }
}
