package dev.headrace.cep.operator;

import dev.headrace.datastream.functions.KeySelector;
import dev.headrace.datastream.runtime.state.KeyGroups;
import dev.headrace.types.KeyEquivalence;
import java.util.Comparator;
import java.util.List;

/** Applies a job's comparator to events of one timestamp, of which only those that share a key need an order. */
final class TieBreaker<K, T> implements Comparator<T> {
    private static final int SLOTS = 4096;

    private final KeySelector<T, K> keySelector;
    private final KeyEquivalence<K> keys;
    private final Comparator<T> comparator;
    // For each hash, the last round in which it was seen.
    private final int[] seen = new int[SLOTS];
    private int round;

    TieBreaker(Intake<K, T> intake, Comparator<T> comparator) {
        keySelector = intake.key();
        keys = intake.keyType().createKeyEquivalence();
        this.comparator = comparator;
    }

    void order(List<T> events) {
        round++;
        for (int i = 0; i < events.size(); i++) {
            int slot = hashOf(events.get(i)) & (SLOTS - 1);
            if (seen[slot] == round) {
                events.sort(this);
                return;
            }
            seen[slot] = round;
        }
    }

    @Override
    public int compare(T first, T second) {
        int byKey = Integer.compare(hashOf(first), hashOf(second));
        return byKey != 0 ? byKey : comparator.compare(first, second);
    }

    private int hashOf(T event) {
        try {
            return keys.hash(KeyGroups.requireKey(keySelector.getKey(event)));
        } catch (RuntimeException e) {
            throw e;
        } catch (Exception e) {
            throw new IllegalStateException("The key selector failed: " + e, e);
        }
    }
}
