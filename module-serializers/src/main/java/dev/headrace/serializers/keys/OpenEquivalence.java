package dev.headrace.serializers.keys;

import dev.headrace.types.KeyEquivalence;
import org.jspecify.annotations.Nullable;

/** Keys of a class that may have subclasses, which are judged by their own class. Copied per type by {@code ClassCopies}. */
class OpenEquivalence extends Equivalence {
    private final Class<?> declared;
    private final KeyEquivalence<Object> exact;
    private final KeyEquivalence<Object> subclasses = new RuntimeEquivalence();

    OpenEquivalence(Class<?> declared, KeyEquivalence<Object> exact) {
        this.declared = declared;
        this.exact = exact;
    }

    private boolean isExact(@Nullable Object key) {
        return key == null || key.getClass() == declared;
    }

    @Override
    public int hash(Object key) {
        return isExact(key) ? exact.hash(key) : subclasses.hash(key);
    }

    @Override
    public boolean equivalent(Object first, Object second) {
        return (isExact(first) && isExact(second))
                ? exact.equivalent(first, second)
                : subclasses.equivalent(first, second);
    }

    @Override
    public long saltedHash(Object key, long salt) {
        return isExact(key) ? exact.saltedHash(key, salt) : subclasses.saltedHash(key, salt);
    }
}
