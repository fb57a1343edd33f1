package dev.headrace.serializers.keys;

import dev.headrace.serializers.habits.Reflection;
import java.lang.reflect.Field;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A class's own {@code equals}, with a stable hash of the fields that it compares, whatever its {@code hashCode} does. */
final class ComparedFieldsEquivalence extends Equivalence {
    private final List<Field> fields;
    private final RuntimeEquivalence values = new RuntimeEquivalence();

    ComparedFieldsEquivalence(List<Field> fields) {
        this.fields = fields;
        fields.forEach(Reflection::opened);
    }

    @Override
    public int hash(@Nullable Object key) {
        long hash = 0;
        for (Field field : key == null ? List.<Field>of() : fields) {
            hash = mix(hash, values.hash(read(field, key)));
        }
        return Long.hashCode(hash);
    }

    @Override
    public boolean equivalent(@Nullable Object first, @Nullable Object second) {
        return Objects.equals(first, second);
    }

    @Override
    public long saltedHash(@Nullable Object key, long salt) {
        long hash = salt;
        for (Field field : key == null ? List.<Field>of() : fields) {
            hash = values.saltedHash(read(field, key), hash);
        }
        return hash;
    }

    /** A primitive may be compared with ==, which holds the two zeros equal. */
    private static @Nullable Object read(Field field, @Nullable Object key) {
        Object value = Reflection.get(field, key);
        return value instanceof Double || value instanceof Float
                ? (Object) (((Number) value).doubleValue() + 0.0)
                : value;
    }
}
