package dev.headrace.serializers.keys;

import dev.headrace.types.KeyEquivalence;
import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.Collection;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Lists, queues, arrays and optionals, which are the same key when their elements are. */
final class SequenceEquivalence extends Equivalence {
    private final KeyEquivalence<Object> element;

    SequenceEquivalence(KeyEquivalence<Object> element) {
        this.element = element;
    }

    @Override
    public int hash(@Nullable Object key) {
        if (key == null) {
            return 0;
        }
        if (key instanceof byte[] bytes) {
            return Arrays.hashCode(bytes);
        }
        int hash = 1;
        for (Object value : elements(key)) {
            hash = 31 * hash + element.hash(value);
        }
        return hash;
    }

    @Override
    public boolean equivalent(@Nullable Object first, @Nullable Object second) {
        if (first == null || second == null || (first.getClass().isArray() && !(first instanceof Object[]))) {
            return Objects.deepEquals(first, second);
        }
        Object[] these = elements(first);
        Object[] those = elements(second);
        boolean same = these.length == those.length;
        for (int i = 0; same && i < these.length; i++) {
            same = element.equivalent(these[i], those[i]);
        }
        return same;
    }

    @Override
    public long saltedHash(@Nullable Object key, long salt) {
        long hash = salt;
        if (key != null) {
            for (Object value : elements(key)) {
                hash = element.saltedHash(value, hash);
            }
        }
        return mix(hash, -1);
    }

    static Object[] elements(Object sequence) {
        if (sequence instanceof Collection<?> collection) {
            return collection.toArray();
        }
        if (sequence instanceof Optional<?> optional) {
            return optional.stream().toArray();
        }
        if (sequence instanceof Object[] array) {
            return array;
        }
        Object[] boxed = new Object[Array.getLength(sequence)];
        Arrays.setAll(boxed, index -> Array.get(sequence, index));
        return boxed;
    }
}
