package dev.headrace.serializers.keys;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Enums, hashed by name: an enum's own hash differs between JVMs, and its ordinal between versions. */
final class EnumEquivalence extends Equivalence {
    @Override
    public int hash(@Nullable Object key) {
        return key == null ? 0 : ((Enum<?>) key).name().hashCode();
    }

    @Override
    public boolean equivalent(@Nullable Object first, @Nullable Object second) {
        return Objects.equals(first, second);
    }

    @Override
    public long saltedHash(@Nullable Object key, long salt) {
        return mix(salt, hash(key));
    }
}
