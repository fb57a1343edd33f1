package dev.headrace.serializers.keys;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A class's own {@code equals} and {@code hashCode}, for classes whose hash is the same in every JVM. */
final class OwnEquivalence extends Equivalence {
    @Override
    public int hash(@Nullable Object key) {
        return key == null ? 0 : key.hashCode();
    }

    @Override
    public boolean equivalent(@Nullable Object first, @Nullable Object second) {
        return Objects.equals(first, second);
    }

    @Override
    public long saltedHash(@Nullable Object key, long salt) {
        if (key instanceof Long || key instanceof Double) {
            return mix(salt, key instanceof Double real ? Double.doubleToLongBits(real) : (Long) key);
        }
        long hash = mix(salt, hash(key));
        return key == null || hashTellsAll(key) ? hash : ContentHash.of(key, hash);
    }

    private static boolean hashTellsAll(Object key) {
        return key instanceof Integer
                || key instanceof Byte
                || key instanceof Short
                || key instanceof Character
                || key instanceof Boolean
                || key instanceof Float;
    }
}
