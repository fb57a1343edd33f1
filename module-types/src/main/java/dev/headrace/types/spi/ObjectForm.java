package dev.headrace.types.spi;

import dev.headrace.memory.MalformedDataException;
import java.lang.reflect.Field;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** How the fallback takes the objects of one class apart, and puts them together again. */
public interface ObjectForm {
    /** Whether {@link #fields} are all of an instance's state. */
    boolean isOpen();

    /** Whether instances have an encoding of their own, in which {@link FallbackHost#builtIn} writes them. */
    boolean isEncoded();

    /** The stored fields, accessible. */
    List<Field> fields();

    /** What to write for one of those fields. */
    @Nullable
    Object valueOf(Field field, Object instance);

    /** Stands for the names and classes of {@link #fields}. */
    long fingerprint();

    /** How to read the fields that were stored under the fingerprint. */
    Stored stored(long fingerprint) throws MalformedDataException;

    /** The name under which the class keeps this very instance, or null. */
    @Nullable
    String constantName(Object instance);

    Object constant(String name);

    /** What to write in the instance's place, which becomes the instance again when it is read; or null. */
    @Nullable
    Object standInFor(Object instance);

    /** Drops a hash that an instance has brought from another JVM. */
    void refresh(Object instance);

    /**
     * A stored list of fields.
     *
     * @param holder what takes the values where that is no instance of the class, as for a record
     * @param completion gives the value, once the instance or the holder has taken all of them
     */
    record Stored(@Nullable Supplier<Object> holder, List<StoredField> fields, UnaryOperator<Object> completion) {}

    /** A stored field: the class that its value must be of, and what takes an instance and that value. */
    record StoredField(Class<?> bound, BiConsumer<Object, @Nullable Object> setter) {}
}
