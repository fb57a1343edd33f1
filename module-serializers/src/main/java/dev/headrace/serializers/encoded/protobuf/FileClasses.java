package dev.headrace.serializers.encoded.protobuf;

import com.google.protobuf.ExtensionRegistryLite;
import dev.headrace.types.InvalidTypesException;
import java.lang.reflect.Method;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The classes that stand for whole {@code .proto} files, and know the extensions in them. */
final class FileClasses {
    /** The header of a message that names none of them. Nobody changes it. */
    @SuppressWarnings("MutablePublicArray")
    static final byte[] NONE = {0};

    private FileClasses() {}

    /** The class of that name, not initialized, or null if there is none or it stands for no file. */
    static @Nullable Class<?> find(String name, @Nullable ClassLoader first) {
        for (ClassLoader loader : Arrays.asList(first, Thread.currentThread().getContextClassLoader())) {
            try {
                Class<?> found = Class.forName(name, false, loader);
                return registrar(found) == null ? null : found;
            } catch (ClassNotFoundException | NoClassDefFoundError e) {
                // The next loader may have it.
            }
        }
        return null;
    }

    private static @Nullable Method registrar(Class<?> file) {
        try {
            return file.getMethod("registerAllExtensions", ExtensionRegistryLite.class);
        } catch (NoSuchMethodException e) {
            return null;
        }
    }

    /** Does nothing for a class that stands for no file. */
    static void register(Class<?> file, ExtensionRegistryLite registry) {
        Method registrar = registrar(file);
        try {
            if (registrar != null) {
                registrar.invoke(null, registry);
            }
        } catch (ReflectiveOperationException e) {
            throw new InvalidTypesException("Cannot register the extensions of " + file.getName() + ": " + e, e);
        }
    }
}
