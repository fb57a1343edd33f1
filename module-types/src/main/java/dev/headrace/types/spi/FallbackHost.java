package dev.headrace.types.spi;

import dev.headrace.memory.MalformedDataException;
import dev.headrace.types.SerializerConfig;
import dev.headrace.types.TypeSerializer;
import java.lang.reflect.Field;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** What the built-in serializers do for the fallback, so that classes are opened, found and migrated in one way. */
public interface FallbackHost {
    SerializerConfig config();

    ClassLoader loader();

    /** The class of that name, not initialized. */
    Class<?> find(String name) throws MalformedDataException;

    /** Whether values of the class are better left to {@link #builtIn}. */
    boolean isBuiltIn(Class<?> type);

    TypeSerializer<Object> builtIn();

    /** The stored fields of a class, accessible, or null if they are not all of its state. */
    @Nullable
    List<Field> fields(Class<?> type);

    /** Stands for the names and classes of {@link #fields}. */
    long fingerprint(Class<?> type);

    /** For each field that was stored under the fingerprint, what takes an instance and that field's value. */
    List<BiConsumer<Object, @Nullable Object>> setters(Class<?> type, long fingerprint) throws MalformedDataException;
}
