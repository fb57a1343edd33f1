package dev.headrace.types;

/**
 * Turns descriptions into code. The module {@code dev.headrace.serializers} provides this service; applications call
 * the {@code create} methods of {@link TypeInformation} instead.
 */
public interface SerializerFactory {
    <T> TypeSerializer<T> serializer(TypeInformation<T> type);

    <T> KeyEquivalence<T> keyEquivalence(TypeInformation<T> type);

    <T, F> FieldAccessor<T, F> fieldAccessor(TypeInformation<T> type, String path);
}
