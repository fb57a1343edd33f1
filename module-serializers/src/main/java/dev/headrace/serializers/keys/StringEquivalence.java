package dev.headrace.serializers.keys;

import org.jspecify.annotations.Nullable;

/** Strings, whose {@code hashCode} is fixed by the language but easy to make collide. */
final class StringEquivalence extends Equivalence {
    @Override
    public int hash(@Nullable Object key) {
        return key == null ? 0 : ((String) key).hashCode();
    }

    @Override
    public boolean equivalent(@Nullable Object first, @Nullable Object second) {
        return first == null ? second == null : ((String) first).equals(second);
    }

    @Override
    public long saltedHash(@Nullable Object key, long salt) {
        return saltedHashOf(key == null ? "" : (String) key, salt);
    }

    static long saltedHashOf(String text, long salt) {
        long hash = salt;
        for (int i = 0; i < text.length(); i++) {
            hash = mix(hash, text.charAt(i));
        }
        return mix(hash, -1);
    }
}
