package dev.headrace.types;

import java.util.List;

/**
 * Turns descriptions into code. The module {@code dev.headrace.serializers} provides this service; applications call
 * the {@code create} methods of {@link TypeInformation} instead.
 */
public interface SerializerFactory {
    <T> TypeSerializer<T> serializer(TypeInformation<T> type, SerializerConfig config);

    <T> TypeComparator<T> comparator(
            TypeInformation<T> type, SerializerConfig config, boolean ascending, List<String> paths);

    <F> FieldReader<F> fieldReader(TypeInformation<?> type, SerializerConfig config, String path);

    <T> KeyEquivalence<T> keyEquivalence(TypeInformation<T> type);

    <T, F> FieldAccessor<T, F> fieldAccessor(TypeInformation<T> type, String path);

    /** A snapshot of the built-in kind, to be filled by its {@code readSnapshot}. */
    TypeSerializerSnapshot<?> emptySnapshot();

    /** Calls a constructor without arguments, so that users open their packages to one module only. */
    <T> T instantiate(Class<T> type);
}
