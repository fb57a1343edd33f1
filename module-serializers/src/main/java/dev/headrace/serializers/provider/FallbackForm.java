package dev.headrace.serializers.provider;

import dev.headrace.memory.MalformedDataException;
import dev.headrace.serializers.builtin.SerializerContext;
import dev.headrace.serializers.evolution.FallbackFields;
import dev.headrace.serializers.habits.CachedHash;
import dev.headrace.serializers.habits.Habits;
import dev.headrace.serializers.habits.Reflection;
import dev.headrace.serializers.schema.KnownSchemas;
import dev.headrace.serializers.schema.Schema;
import dev.headrace.serializers.schema.Schemas;
import dev.headrace.types.EncodedTypeInfo;
import dev.headrace.types.GenericTypeInfo;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.spi.ObjectForm;
import java.lang.reflect.Field;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A class inside a value that the fallback writes, with the habits and the migrations that it has anywhere else. */
final class FallbackForm implements ObjectForm {
    private final Class<?> type;
    private final SerializerContext context;
    private final Habits habits;
    private final Map<Field, @Nullable Object> lazyHash;

    FallbackForm(Class<?> type, SerializerContext context) {
        this.type = type;
        this.context = context;
        habits = Habits.of(type);
        CachedHash hash = habits.cachedHash();
        lazyHash = hash == null ? Map.of() : hash.lazyFields();
    }

    @Override
    public boolean isOpen() {
        return type == Object.class || type.isRecord() || !new GenericTypeInfo<>(type).hasHiddenState();
    }

    @Override
    public boolean isEncoded() {
        return context.config().resolve(TypeInformation.of(type)) instanceof EncodedTypeInfo<?>;
    }

    @Override
    public List<Field> fields() {
        return Schemas.fallbackFields(type).stream().map(Reflection::opened).toList();
    }

    @Override
    public @Nullable Object valueOf(Field field, Object instance) {
        return !lazyHash.isEmpty() && lazyHash.containsKey(field)
                ? lazyHash.get(field)
                : Reflection.get(field, instance);
    }

    @Override
    public long fingerprint() {
        Schema schema = Schemas.ofFallback(type);
        KnownSchemas.add(KnownSchemas.IN_FALLBACK, schema);
        return schema.fingerprint();
    }

    @Override
    public Stored stored(long fingerprint) throws MalformedDataException {
        if (!KnownSchemas.has(fingerprint)) {
            // Nobody needed a snapshot for a class that had not changed.
            KnownSchemas.add(Schemas.ofFallbackInRelease1(type));
        }
        return FallbackFields.reader(KnownSchemas.get(fingerprint, type.getName()), type, context);
    }

    @Override
    public @Nullable String constantName(Object instance) {
        return habits.constantName(instance);
    }

    @Override
    public Object constant(String name) {
        return habits.constant(name);
    }

    @Override
    public @Nullable Object standInFor(Object instance) {
        return habits.standInFor(instance);
    }

    @Override
    public void refresh(Object instance) {
        habits.refresh(instance);
    }
}
