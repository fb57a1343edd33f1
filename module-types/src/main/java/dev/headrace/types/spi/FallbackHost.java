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

    /** Writes any instance of {@code bound} with its class, and reads nothing else. */
    TypeSerializer<Object> builtIn(Class<?> bound);

    /** The stored fields of a class, accessible, or null if they are not all of its state. */
    @Nullable
    List<Field> fields(Class<?> type);

    /** Stands for the names and classes of {@link #fields}. */
    long fingerprint(Class<?> type);

    /** The fields that were stored under the fingerprint. */
    List<StoredField> setters(Class<?> type, long fingerprint) throws MalformedDataException;

    /** A stored field: the class that its value must be of, and what takes an instance and that value. */
    record StoredField(Class<?> bound, BiConsumer<Object, @Nullable Object> setter) {}
}
