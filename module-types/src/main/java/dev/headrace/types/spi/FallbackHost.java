package dev.headrace.types.spi;

import dev.headrace.memory.MalformedDataException;
import dev.headrace.types.SerializerConfig;
import dev.headrace.types.TypeSerializer;
import java.util.List;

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

    /** Whether a built-in value may hold objects that others refer to as well. */
    boolean mayShareParts(Class<?> builtIn);

    /** An empty container of the class, order and capacity that a built-in one comes back with. */
    Object emptyLike(Object container);

    ObjectForm formOf(Class<?> type);

    /** The classes that the {@code writeReplace} of a class may give. */
    List<Class<?>> standInClasses(Class<?> type);
}
