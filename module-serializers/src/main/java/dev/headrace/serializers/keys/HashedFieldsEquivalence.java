package dev.headrace.serializers.keys;

import dev.headrace.serializers.habits.Reflection;
import java.lang.reflect.Field;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A class's own {@code equals}, with a stable hash of the fields that its own, unstable {@code hashCode} combines. */
final class HashedFieldsEquivalence extends Equivalence {
    private final List<Field> fields;
    private final RuntimeEquivalence values = new RuntimeEquivalence();

    HashedFieldsEquivalence(List<Field> fields) {
        this.fields = fields;
        fields.forEach(Reflection::opened);
    }

    // A sum, since the class may hold (a, b) equal to (b, a).
    @Override
    public int hash(@Nullable Object key) {
        long hash = 0;
        for (Field field : key == null ? List.<Field>of() : fields) {
            hash += mix(0, values.hash(Reflection.get(field, key)));
        }
        return Long.hashCode(hash);
    }

    @Override
    public boolean equivalent(@Nullable Object first, @Nullable Object second) {
        return Objects.equals(first, second);
    }

    @Override
    public long saltedHash(@Nullable Object key, long salt) {
        long hash = 0;
        for (Field field : key == null ? List.<Field>of() : fields) {
            hash += values.saltedHash(Reflection.get(field, key), salt);
        }
        return ContentHash.of(key, mix(salt, hash));
    }
}
