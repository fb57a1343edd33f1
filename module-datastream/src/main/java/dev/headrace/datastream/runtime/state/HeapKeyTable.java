package dev.headrace.datastream.runtime.state;

import static java.util.Objects.requireNonNull;

import dev.headrace.datastream.runtime.core.Boxes;
import dev.headrace.memory.jit.OutOfLine;
import dev.headrace.types.KeyEquivalence;
import dev.headrace.types.TypeSerializer;
import java.io.IOException;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * Open addressing with linear probing. Each slot has a 64-bit tag. For {@code Long} and {@code Integer} keys the tag is
 * the key, and no key object is kept; for others it is the hash, which spares most comparisons.
 *
 * <p>A template, copied for each operator.
 */
final class HeapKeyTable<K, V> implements HeapTable<K, V> {
    private static final int SMALLEST_CAPACITY = 4;
    // At half load, a run this long means that many keys share a hash, by accident or by design.
    private static final int SUSPICIOUS_RUN = 128;
    private static final int LOOK_AHEAD = 256;
    // About as many objects as a core has room for in its own caches, beside the records that pass through.
    private static final int CACHED_OBJECTS = 1 << 13;

    private final Class<K> keyClass;
    private final KeyEquivalence<K> equivalence;
    private final TypeSerializer<K> keySerializer;
    private final boolean tagIsLong;
    private final boolean tagIsKey;
    // Differs between tables, or filling one in the iteration order of another would pile up the keys.
    private long multiplier;
    private long salt;

    private long[] tags;
    private @Nullable Object[] keys;
    private @Nullable Object[] values;
    private int shift;
    private int size;
    private int cursor;
    // What to insert, while the cursor is on a free slot.
    private long absentTag;
    private @Nullable Object absentKey;

    private int @Nullable [] ahead;
    // Of the values, if they are scattered.
    private int depth;

    @SuppressWarnings({"UnusedVariable", "FieldCanBeLocal"
    }) // Keeps the JIT from dropping the reads that fill the cache.
    private int touched;

    HeapKeyTable(
            Class<K> keyClass,
            KeyEquivalence<K> equivalence,
            TypeSerializer<K> keySerializer,
            long seed,
            int expected) {
        this.keyClass = keyClass;
        this.equivalence = equivalence;
        this.keySerializer = keySerializer;
        tagIsLong = keyClass == Long.class;
        tagIsKey = tagIsLong || keyClass == Integer.class;
        multiplier = seed | 1;
        allocate(capacityFor(expected));
    }

    private static int capacityFor(int entries) {
        return Math.max(SMALLEST_CAPACITY, Math.multiplyExact(4, Integer.highestOneBit(Math.max(1, entries - 1))));
    }

    // Without key objects, the array for them is never touched, and so need not be another one.
    private void allocate(int capacity) {
        tags = new long[capacity];
        values = new Object[capacity];
        keys = tagIsKey ? values : new Object[capacity];
        shift = Long.numberOfLeadingZeros(capacity - 1);
    }

    @Override
    public HeapTable<K, V> emptyLike(long seed, int expected) {
        return new HeapKeyTable<>(keyClass, equivalence, keySerializer, seed, expected);
    }

    @Override
    @SuppressWarnings("unchecked")
    public K currentKey() {
        return tagIsKey ? (K) boxedKey(tags[cursor]) : keyAt(cursor);
    }

    @Override
    public void addCurrentKeyTo(TimeHeap heap, long time) {
        heap.add(time, tags[cursor], tagIsKey ? null : keys[cursor]);
    }

    @Override
    @SuppressWarnings("unchecked")
    public @Nullable V seekEarliestOf(TimeHeap heap) {
        // A hash may be out of date, since the table can change its salt.
        return tagIsKey ? probe(heap.earliestTag(), null) : seek((K) requireNonNull(heap.earliestKey()));
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    @SuppressWarnings("unchecked")
    public @Nullable V current() {
        return (V) values[cursor];
    }

    @Override
    public @Nullable V seek(K key) {
        return probe(tagOf(key), tagIsKey ? null : key);
    }

    @Override
    public @Nullable V seekLong(long key) {
        return tagIsLong ? probe(key, null) : seek(Boxes.canonical(key));
    }

    @SuppressWarnings("unchecked")
    private @Nullable V probe(long tag, @Nullable K key) {
        Object[] slots = values;
        for (int slot = home(tag); ; slot = (slot + 1) & (slots.length - 1)) {
            Object value = slots[slot];
            if (value == null) {
                cursor = slot;
                absentTag = tag;
                // Copied now, since the caller's function may change the record that the key is part of.
                absentKey = key == null ? null : keySerializer.copy(key);
                return null;
            }
            if (tags[slot] == tag && (key == null || equivalence.equivalent(keyAt(slot), key))) {
                cursor = slot;
                return (V) value;
            }
        }
    }

    @Override
    @SuppressWarnings("ReferenceEquality")
    public void set(@Nullable V value) {
        Object present = values[cursor];
        // Storing a reference costs a collector barrier, so an object that was changed in place is left alone.
        if (present == value) {
            return;
        }
        if (value == null) {
            remove();
        } else if (present == null) {
            insert(value);
        } else {
            values[cursor] = value;
        }
    }

    private long tagOf(K key) {
        if (tagIsKey) {
            return tagIsLong ? ((Long) key).longValue() : ((Integer) key).longValue();
        }
        return salt == 0 ? equivalence.hash(key) : equivalence.saltedHash(key, salt);
    }

    private int home(long tag) {
        return (int) (mixed(tag) >>> shift);
    }

    private long mixed(long tag) {
        long spread = tag * 0x9E3779B97F4A7C15L;
        return (spread ^ (spread >>> 32)) * multiplier;
    }

    @SuppressWarnings({"unchecked", "NullAway"})
    private K keyAt(int slot) {
        return (K) keys[slot];
    }

    @OutOfLine
    private void insert(V value) {
        long tag = absentTag;
        place(cursor, tag, absentKey, value);
        size++;
        boolean flooded = salt == 0 && ((cursor - home(tag)) & (values.length - 1)) > SUSPICIOUS_RUN;
        if (flooded) {
            salt = ThreadLocalRandom.current().nextLong() | 1;
            multiplier = salt;
        }
        if (flooded || 2 * size > values.length) {
            rebuild(2 * size > values.length ? Math.multiplyExact(2, values.length) : values.length, flooded);
        }
    }

    private void place(int slot, long tag, @Nullable Object key, @Nullable Object value) {
        tags[slot] = tag;
        values[slot] = value;
        if (!tagIsKey) {
            keys[slot] = key;
        }
    }

    /** Closes the gap by moving later entries of the run back, so that no tombstones build up. */
    @OutOfLine
    private void remove() {
        int mask = values.length - 1;
        int gap = cursor;
        absentTag = tags[gap];
        absentKey = tagIsKey ? null : keys[gap];
        for (int slot = (gap + 1) & mask; values[slot] != null; slot = (slot + 1) & mask) {
            if (((slot - home(tags[slot])) & mask) >= ((slot - gap) & mask)) {
                place(gap, tags[slot], tagIsKey ? null : keys[slot], values[slot]);
                gap = slot;
            }
        }
        place(gap, 0, null, null);
        size--;
        // No free slot lies between the key's home and the gap, so the key may be set again there.
        cursor = gap;
        if (values.length > 64 && size < values.length / 16) {
            rebuild(capacityFor(2 * size), false);
            cursor = freeSlotFor(absentTag);
        }
    }

    private int freeSlotFor(long tag) {
        int slot = home(tag);
        while (values[slot] != null) {
            slot = (slot + 1) & (values.length - 1);
        }
        return slot;
    }

    /** Moves the entries to new arrays, and the cursor with its entry. */
    @SuppressWarnings({"unchecked", "NullAway"})
    @OutOfLine
    private void rebuild(int capacity, boolean retag) {
        long[] oldTags = tags;
        Object[] oldKeys = keys;
        Object[] oldValues = values;
        int oldCursor = cursor;

        allocate(capacity);
        for (int old = 0; old < oldValues.length; old++) {
            if (oldValues[old] != null) {
                Object key = tagIsKey ? null : oldKeys[old];
                long tag = retag && !tagIsKey ? tagOf((K) key) : oldTags[old];
                int slot = freeSlotFor(tag);
                place(slot, tag, key, oldValues[old]);
                if (old == oldCursor) {
                    cursor = slot;
                    depth = oldValues[old] instanceof Scattered value ? value.depth() : 0;
                }
            }
        }
    }

    @Override
    public void clear() {
        if (size > 0 || values.length > SMALLEST_CAPACITY) {
            size = 0;
            // New arrays cost less than the collector's barriers on storing into old ones.
            allocate(SMALLEST_CAPACITY);
        }
    }

    @Override
    public boolean isEmpty() {
        return size == 0;
    }

    @Override
    @SuppressWarnings("unchecked")
    public void forEach(Visitor<K, V> visitor) throws Exception {
        for (int slot = 0; slot < values.length; slot++) {
            Object value = values[slot];
            if (value != null) {
                visitor.visit(tagIsKey ? (K) boxedKey(tags[slot]) : keyAt(slot), (V) value);
            }
        }
    }

    @Override
    @SuppressWarnings("unchecked")
    public void scan(Scanner<K, V> scanner) throws IOException {
        int[] used = new int[Math.min(LOOK_AHEAD, values.length)];
        for (int from = 0; from < values.length; from += used.length) {
            int count = lookAhead(from, used);
            for (int i = 0; i < count; i++) {
                int slot = used[i];
                scanner.visit(tagIsKey ? (K) boxedKey(tags[slot]) : keyAt(slot), hashAt(slot), (V)
                        requireNonNull(values[slot]));
            }
        }
    }

    /**
     * Lists the next slots that are in use, and reads from their objects, so as to wait for many cache misses at once.
     * One by one, between the visits, those would take most of a scan's time.
     */
    private int lookAhead(int from, int[] used) {
        int count = 0;
        for (int slot = from; slot < from + used.length; slot++) {
            used[count] = slot;
            count += values[slot] == null ? 0 : 1;
        }
        int read = 0;
        for (int i = 0; i < count; i++) {
            read += values[used[i]] instanceof long[] cell && cell.length > 0 ? (int) cell[0] : 1;
        }
        for (int i = 0; !tagIsKey && i < count; i++) {
            read += keys[used[i]] instanceof String text ? text.length() : 1;
        }
        touched += read;
        return count;
    }

    @Override
    public boolean isLarge() {
        return size > CACHED_OBJECTS >> depth;
    }

    // One pass for each step from object to object: within a pass, no read waits for another.
    @Override
    @OutOfLine
    public void readAhead(long[] keyTags, int count) {
        if (!isLarge() || (salt != 0 && !tagIsKey)) {
            return;
        }
        if (ahead == null) {
            ahead = new int[StateBackend.READ_AHEAD];
        }
        int[] slots = ahead;
        int read = 0;
        for (int i = 0; i < count; i++) {
            int slot = home(keyTags[i]);
            slots[i] = slot;
            read += (int) tags[slot] + (values[slot] == null ? 0 : 1);
        }
        int found = 0;
        for (int i = 0; i < count; i++) {
            int slot = slots[i];
            while (tags[slot] != keyTags[i] && values[slot] != null) {
                slot = (slot + 1) & (values.length - 1);
            }
            slots[found] = slot;
            found += values[slot] == null ? 0 : 1;
        }
        for (int i = 0; i < found; i++) {
            read += Scattered.touch(values[slots[i]]) + Scattered.touch(keys[slots[i]]);
        }

        for (int distance = 1; distance <= depth; distance++) {
            for (int i = 0; i < found; i++) {
                read += values[slots[i]] instanceof Scattered value ? value.touch(distance) : 0;
            }
        }
        touched += read;
    }

    @Override
    public void stage(K key, int hash, Object value, Staging staging) {
        long tag = tagIsKey ? tagOf(key) : hash;
        staging.add((int) (mixed(tag) >>> (Long.SIZE - Staging.REGION_BITS)), tag, tagIsKey ? null : key, value);
    }

    @Override
    public void makeRoomFor(int entries) {
        if (capacityFor(entries) > values.length) {
            rebuild(capacityFor(entries), false);
        }
    }

    @Override
    @SuppressWarnings("unchecked")
    public @Nullable V seekStaged(long tag, @Nullable Object key) {
        return key == null || salt == 0 ? probe(tag, (K) key) : seek((K) key);
    }

    private int hashAt(int slot) {
        if (tagIsLong) {
            return Long.hashCode(tags[slot]);
        }
        return tagIsKey || salt == 0 ? (int) tags[slot] : equivalence.hash(keyAt(slot));
    }

    @Override
    public void addSleepersTo(TimeHeap heap) {
        for (int slot = 0; slot < values.length; slot++) {
            if (values[slot] instanceof WakeUps.Sleeper sleeper) {
                heap.add(sleeper.wakeTime(), tags[slot], tagIsKey ? null : keys[slot]);
            }
        }
    }

    @Override
    @SuppressWarnings({"unchecked", "ReferenceEquality"})
    public void rewrite(Rewriter<K, V> rewriter) throws Exception {
        int before = size;
        for (int slot = 0; slot < values.length; slot++) {
            Object value = values[slot];
            if (value != null) {
                V rewritten = rewriter.rewritten(tagIsKey ? (K) boxedKey(tags[slot]) : keyAt(slot), (V) value);
                if (rewritten != value) {
                    values[slot] = rewritten;
                    size -= rewritten == null ? 1 : 0;
                }
            }
        }
        // The removals have left gaps in the runs.
        if (size != before) {
            rebuild(Math.min(values.length, capacityFor(2 * size)), false);
        }
    }

    private Object boxedKey(long tag) {
        if (tagIsLong) {
            return tag;
        }
        return (int) tag;
    }
}
