package dev.headrace.serializers.keys;

import dev.headrace.types.KeyEquivalence;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** Sets and maps, which are the same key whatever their order. Any other collection counts as a sequence. */
final class UnorderedEquivalence extends Equivalence {
    private final KeyEquivalence<Object> keys;
    private final @Nullable KeyEquivalence<Object> values;
    private final SequenceEquivalence sequences;

    /** {@code values} is null for collections. */
    UnorderedEquivalence(KeyEquivalence<Object> keys, @Nullable KeyEquivalence<Object> values) {
        this.keys = keys;
        this.values = values;
        sequences = new SequenceEquivalence(keys);
    }

    /** The set's elements or the map's entries; null for anything else. */
    private static @Nullable Set<?> items(@Nullable Object key) {
        return key instanceof Map<?, ?> map ? map.entrySet() : key instanceof Set<?> set ? set : null;
    }

    @Override
    public int hash(@Nullable Object key) {
        Set<?> items = items(key);
        return items == null
                ? sequences.hash(key)
                : items.stream().mapToInt(this::hashOfItem).sum();
    }

    private int hashOfItem(Object item) {
        if (values == null) {
            return keys.hash(item);
        }
        Map.Entry<?, ?> entry = (Map.Entry<?, ?>) item;
        return 31 * keys.hash(entry.getKey()) + values.hash(entry.getValue());
    }

    @Override
    public boolean equivalent(@Nullable Object first, @Nullable Object second) {
        Set<?> these = items(first);
        Set<?> those = items(second);
        if (these == null || those == null) {
            return these == null && those == null && sequences.equivalent(first, second);
        }
        Map<Long, List<Object>> unmatched = new HashMap<>();
        long salt = ThreadLocalRandom.current().nextLong();
        for (Object item : these) {
            unmatched
                    .computeIfAbsent(saltedHashOfItem(item, salt), any -> new ArrayList<>(1))
                    .add(item);
        }
        for (Object item : those) {
            if (!removeMatch(unmatched.getOrDefault(saltedHashOfItem(item, salt), List.of()), item)) {
                return false;
            }
        }
        return these.size() == those.size();
    }

    private boolean removeMatch(List<Object> candidates, Object item) {
        for (int i = 0; i < candidates.size(); i++) {
            if (areSameItem(candidates.get(i), item)) {
                candidates.remove(i);
                return true;
            }
        }
        return false;
    }

    private boolean areSameItem(Object first, Object second) {
        if (values == null) {
            return keys.equivalent(first, second);
        }
        Map.Entry<?, ?> one = (Map.Entry<?, ?>) first;
        Map.Entry<?, ?> other = (Map.Entry<?, ?>) second;
        return keys.equivalent(one.getKey(), other.getKey()) && values.equivalent(one.getValue(), other.getValue());
    }

    @Override
    public long saltedHash(@Nullable Object key, long salt) {
        Set<?> items = items(key);
        return items == null
                ? sequences.saltedHash(key, salt)
                : mix(
                        salt,
                        items.stream()
                                .mapToLong(item -> saltedHashOfItem(item, salt))
                                .sum());
    }

    private long saltedHashOfItem(Object item, long salt) {
        if (values == null) {
            return keys.saltedHash(item, salt);
        }
        Map.Entry<?, ?> entry = (Map.Entry<?, ?>) item;
        return values.saltedHash(entry.getValue(), keys.saltedHash(entry.getKey(), salt));
    }
}
