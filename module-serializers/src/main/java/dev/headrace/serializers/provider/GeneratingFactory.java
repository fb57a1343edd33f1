package dev.headrace.serializers.provider;

import dev.headrace.serializers.access.FieldAccessors;
import dev.headrace.serializers.access.SerializedField;
import dev.headrace.serializers.copies.ClassCopies;
import dev.headrace.serializers.evolution.SchemaSnapshot;
import dev.headrace.serializers.habits.Reflection;
import dev.headrace.serializers.keys.KeyEquivalences;
import dev.headrace.serializers.order.Orders;
import dev.headrace.types.FieldAccessor;
import dev.headrace.types.FieldReader;
import dev.headrace.types.InvalidTypesException;
import dev.headrace.types.KeyEquivalence;
import dev.headrace.types.SerializerConfig;
import dev.headrace.types.SerializerFactory;
import dev.headrace.types.TypeComparator;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.TypeSerializer;
import dev.headrace.types.TypeSerializerSnapshot;
import java.util.List;
import java.util.function.Supplier;

/** The service behind {@link TypeInformation#createSerializer()}. It generates each class once per type. */
@SuppressWarnings("unchecked")
public final class GeneratingFactory implements SerializerFactory {
    private static final SerializerConfig DEFAULTS = new SerializerConfig();

    @Override
    public <T> TypeSerializer<T> serializer(TypeInformation<T> type, SerializerConfig config) {
        return (TypeSerializer<T>) SerializerAssembly.serializer(type, config);
    }

    @Override
    public <T> TypeComparator<T> comparator(
            TypeInformation<T> type, SerializerConfig config, boolean ascending, List<String> paths) {
        return (TypeComparator<T>) Orders.of(SerializerAssembly.serializer(type, config), ascending, paths);
    }

    @Override
    public <F> FieldReader<F> fieldReader(TypeInformation<?> type, SerializerConfig config, String path) {
        return (FieldReader<F>) new SerializedField(SerializerAssembly.serializer(type, config), path);
    }

    @Override
    public <T> KeyEquivalence<T> keyEquivalence(TypeInformation<T> type) {
        return (KeyEquivalence<T>) cached(type, "key", () -> KeyEquivalences.of(type));
    }

    @Override
    public <T, F> FieldAccessor<T, F> fieldAccessor(TypeInformation<T> type, String path) {
        return (FieldAccessor<T, F>) cached(type, "field " + path, () -> FieldAccessors.of(type, path));
    }

    @Override
    public TypeSerializerSnapshot<?> emptySnapshot() {
        return new SchemaSnapshot();
    }

    @Override
    public <T> T instantiate(Class<T> type) {
        try {
            return (T) ClassCopies.instantiate(Reflection.opened(type.getDeclaredConstructor()));
        } catch (NoSuchMethodException e) {
            throw new InvalidTypesException(type.getName() + " needs a constructor without arguments.", e);
        }
    }

    private static Object cached(TypeInformation<?> type, String purpose, Supplier<Object> generator) {
        return TypeCache.get(TypeCache.home(type, DEFAULTS, null), type, purpose, DEFAULTS, generator);
    }
}
