package dev.headrace.serializers.provider;

import dev.headrace.serializers.access.FieldAccessors;
import dev.headrace.serializers.keys.KeyEquivalences;
import dev.headrace.types.FieldAccessor;
import dev.headrace.types.KeyEquivalence;
import dev.headrace.types.SerializerFactory;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.TypeSerializer;

/** The service behind {@link TypeInformation#createSerializer()}. It generates each class once per type. */
@SuppressWarnings("unchecked")
public final class GeneratingFactory implements SerializerFactory {
    @Override
    public <T> TypeSerializer<T> serializer(TypeInformation<T> type) {
        return (TypeSerializer<T>) new SerializerAssembly().serializer(type, type.toString());
    }

    @Override
    public <T> KeyEquivalence<T> keyEquivalence(TypeInformation<T> type) {
        return (KeyEquivalence<T>) TypeCache.get(type, "key", () -> KeyEquivalences.of(type));
    }

    @Override
    public <T, F> FieldAccessor<T, F> fieldAccessor(TypeInformation<T> type, String path) {
        return (FieldAccessor<T, F>) TypeCache.get(type, "field " + path, () -> FieldAccessors.of(type, path));
    }
}
