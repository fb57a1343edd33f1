package dev.headrace.datastream.runtime.heap;

import static java.util.Objects.requireNonNull;

import dev.headrace.datastream.spi.backend.StateBackend;
import dev.headrace.datastream.spi.state.WakeUps;
import dev.headrace.datastream.spi.support.Boxes;
import dev.headrace.datastream.spi.support.Scattered;
import dev.headrace.memory.jit.OutOfLine;
import dev.headrace.types.KeyEquivalence;
import dev.headrace.types.TypeSerializer;
import java.io.IOException;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * Entries in the order in which they were added, found through an index with linear probing. References are thus stored
 * side by side: stored at random places of a large array, each would make the collector scan a card of it.
 *
 * <p>An entry has a 64-bit tag. For {@code Long} and {@code Integer} keys the tag is the key, and no key object is kept;
 * for others it is the hash. A removed entry keeps its tag and its place until the arrays fill up, and a key with that
 * tag moves back in.
 *
 * <p>A template, copied for each operator.
 */
class HeapKeyTable<K, V> implements HeapTable<K, V> {
    private static final int SMALLEST_INDEX = 4;
    // The entry that is always empty.
    private static final int NONE = 0;
    private static final int NEVER_SOUGHT = -1;
    // At half load, a run this long means that many keys share a hash, by accident or by design.
    private static final int SUSPICIOUS_RUN = 128;
    private static final int SCANNED_AT_ONCE = 128;
    // About as many objects as a core has room for in its own caches, beside the records that pass through.
    private static final int CACHED_OBJECTS = 1 << 13;

    private final Class<K> keyClass;
    private final KeyEquivalence<K> equivalence;
    private final TypeSerializer<K> keySerializer;
    private final boolean tagIsLong;
    private final boolean tagIsKey;
    private long multiplier = 0xD6E8FEB86659FD93L;
    private long salt;

    // Zero where free. Otherwise the low bits are an entry's number, and the rest bits of its hash.
    private int[] index;
    private int shift;
    private long[] tags;
    private @Nullable Object[] keys;
    private @Nullable Object[] values;
    private int lastEntry;
    private int size;

    private int cursor;
    // What to insert while the cursor's entry is empty, and where in the index if that is NONE.
    private long absentTag;
    private @Nullable Object absentKey;
    private int absentSlot = NEVER_SOUGHT;

    private @Nullable Walk walks;
    private int @Nullable [] ahead;
    // Since keys were last announced.
    private int seeks;
    // Of the values, if they are scattered.
    private int depth;

    @SuppressWarnings({"UnusedVariable", "FieldCanBeLocal"}) // Keeps the JIT from dropping reads that fill the cache.
    private int touched;

    HeapKeyTable(Class<K> keyClass, KeyEquivalence<K> equivalence, TypeSerializer<K> keySerializer, int expected) {
        this.keyClass = keyClass;
        this.equivalence = equivalence;
        this.keySerializer = keySerializer;
        tagIsLong = keyClass == Long.class;
        tagIsKey = tagIsLong || keyClass == Integer.class;
        allocate(slotsFor(expected));
    }

    private static int slotsFor(int entries) {
        return Math.max(SMALLEST_INDEX, Math.multiplyExact(4, Integer.highestOneBit(Math.max(1, entries - 1))));
    }

    // Without key objects, the array for them is never touched, and so need not be another one.
    private void allocate(int slots) {
        index = new int[slots];
        shift = Long.numberOfLeadingZeros(slots - 1);
        // With NONE, and the entry that makes the table grow.
        tags = new long[slots / 2 + 2];
        values = new Object[tags.length];
        keys = tagIsKey ? values : new Object[tags.length];
        lastEntry = NONE;
        cursor = NONE;
    }

    @Override
    public HeapTable<K, V> emptyLike(int expected) {
        return new HeapKeyTable<>(keyClass, equivalence, keySerializer, expected);
    }

    @Override
    public K currentKey() {
        return keyOf(cursor);
    }

    @Override
    public void addCurrentKeyTo(TimeHeap heap, long time) {
        heap.add(time, tags[cursor], tagIsKey ? null : keys[cursor]);
    }

    @Override
    @SuppressWarnings("unchecked")
    public @Nullable V seekEarliestOf(TimeHeap heap) {
        // A hash may be out of date, since the table can change its salt.
        return tagIsKey ? seekNumber(heap.earliestTag()) : seek((K) requireNonNull(heap.earliestKey()));
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public boolean isEmpty() {
        return size == 0;
    }

    @Override
    @SuppressWarnings("unchecked")
    public @Nullable V current() {
        return (V) values[cursor];
    }

    @Override
    public @Nullable V seek(K key) {
        if (tagIsKey) {
            return seekNumber(tagIsLong ? ((Long) key).longValue() : ((Integer) key).longValue());
        }
        return seekObject(key);
    }

    @Override
    public @Nullable V seekLong(long key) {
        return tagIsLong ? seekNumber(key) : seek(Boxes.canonical(key));
    }

    @SuppressWarnings("unchecked")
    private @Nullable V seekNumber(long tag) {
        seeks++;
        int entry = find(tag, home(tag));
        cursor = entry;
        absentTag = tag;
        return (V) values[entry];
    }

    @SuppressWarnings("unchecked")
    private @Nullable V seekObject(K key) {
        seeks++;
        long tag = tagOf(key);
        int emptied = NONE;
        for (int entry = find(tag, home(tag)); entry != NONE; entry = find(tag, absentSlot + 1)) {
            Object value = values[entry];
            if (value == null) {
                emptied = entry;
            } else if (equivalence.equivalent((K) keys[entry], key)) {
                cursor = entry;
                return (V) value;
            }
        }
        cursor = emptied;
        absentTag = tag;
        // Copied now, since the caller's function may change the record that the key is part of.
        absentKey = keySerializer.copy(key);
        return null;
    }

    /** The next entry with the tag from that slot on, or {@link #NONE}. It leaves {@link #absentSlot} where it stopped. */
    private int find(long tag, int from) {
        int[] slots = index;
        int mask = slots.length - 1;
        int hashBits = (int) mixed(tag) & ~mask;
        for (int slot = from & mask; ; slot = (slot + 1) & mask) {
            int word = slots[slot];
            if (word == 0 || ((word & ~mask) == hashBits && tags[word & mask] == tag)) {
                absentSlot = slot;
                return word & mask;
            }
        }
    }

    private long tagOf(K key) {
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
    private K keyOf(int entry) {
        if (tagIsLong) {
            return Boxes.canonical(tags[entry]);
        }
        return (K) (tagIsKey ? (Object) (int) tags[entry] : keys[entry]);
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

    @OutOfLine
    private void insert(V value) {
        if (absentSlot == NEVER_SOUGHT) {
            throw new IllegalStateException("No key was sought.");
        }
        size++;
        if (cursor != NONE) {
            fill(cursor, absentKey, value);
            return;
        }
        cursor = append(absentSlot, absentTag, absentKey, value);
        boolean flooded = salt == 0 && ((absentSlot - home(absentTag)) & (index.length - 1)) > SUSPICIOUS_RUN;
        if (flooded) {
            salt = ThreadLocalRandom.current().nextLong() | 1;
            multiplier = salt;
        }
        if (flooded || lastEntry == tags.length - 1) {
            depth = value instanceof Scattered scattered ? scattered.depth() : 0;
            rebuild(flooded);
        }
    }

    private int append(int slot, long tag, @Nullable Object key, @Nullable Object value) {
        int entry = ++lastEntry;
        index[slot] = ((int) mixed(tag) & -index.length) | entry;
        tags[entry] = tag;
        fill(entry, key, value);
        return entry;
    }

    private void fill(int entry, @Nullable Object key, @Nullable Object value) {
        values[entry] = value;
        if (!tagIsKey) {
            keys[entry] = key;
        }
    }

    @OutOfLine
    private void remove() {
        absentTag = tags[cursor];
        absentKey = tagIsKey ? null : keys[cursor];
        fill(cursor, null, null);
        size--;
        if (isSparse()) {
            rebuild(false);
            absentSlot = freeSlotFor(absentTag);
        }
    }

    private boolean isSparse() {
        return index.length > 64 && size < index.length / 16;
    }

    private int freeSlotFor(long tag) {
        int slot = home(tag);
        while (index[slot] != 0) {
            slot = (slot + 1) & (index.length - 1);
        }
        return slot;
    }

    /** Moves the entries that have a value to new arrays with room to spare, and the cursor with its entry. */
    @OutOfLine
    @SuppressWarnings({"unchecked", "NullAway"})
    private void rebuild(boolean retag) {
        long[] oldTags = tags;
        Object[] oldKeys = keys;
        Object[] oldValues = values;
        int oldLast = lastEntry;
        int oldCursor = cursor;
        renumberWalks();
        allocate(slotsFor(size + size / 2 + 1));
        for (int old = 1; old <= oldLast; old++) {
            if (oldValues[old] != null) {
                Object key = tagIsKey ? null : oldKeys[old];
                long tag = retag && !tagIsKey ? tagOf((K) key) : oldTags[old];
                int entry = append(freeSlotFor(tag), tag, key, oldValues[old]);
                cursor = old == oldCursor ? entry : cursor;
            }
        }
    }

    private void renumberWalks() {
        for (Walk walk = walks; walk != null; walk = walk.another) {
            int kept = 0;
            for (int entry = Math.min(walk.passed, lastEntry); entry > NONE; entry--) {
                kept += values[entry] == null ? 0 : 1;
            }
            walk.passed = kept;
        }
    }

    @Override
    public void keepUp(Walk walk) {
        walk.another = walks;
        walks = walk;
    }

    @Override
    public @Nullable V advance(Walk walk) {
        while (walk.passed < lastEntry) {
            if (values[++walk.passed] != null) {
                cursor = walk.passed;
                return current();
            }
        }
        return null;
    }

    @Override
    public void clear() {
        if (lastEntry != NONE || index.length > SMALLEST_INDEX) {
            size = 0;
            // New arrays cost less than the collector's barriers on storing into old ones.
            allocate(SMALLEST_INDEX);
        }
    }

    @Override
    @SuppressWarnings("unchecked")
    public void forEach(Visitor<K, V> visitor) throws Exception {
        for (int entry = 1; entry <= lastEntry; entry++) {
            Object value = values[entry];
            if (value != null) {
                visitor.visit(keyOf(entry), (V) value);
            }
        }
    }

    @Override
    @SuppressWarnings({"unchecked", "ReferenceEquality"})
    public void rewrite(Rewriter<K, V> rewriter) throws Exception {
        for (int entry = 1; entry <= lastEntry; entry++) {
            Object value = values[entry];
            V rewritten = value == null ? null : rewriter.rewritten(keyOf(entry), (V) value);
            if (rewritten != value) {
                fill(entry, rewritten == null ? null : keys[entry], rewritten);
                size -= rewritten == null ? 1 : 0;
            }
        }
        if (isSparse()) {
            rebuild(false);
        }
    }

    @Override
    @SuppressWarnings("unchecked")
    public void scan(Scanner<K, V> scanner) throws IOException {
        for (int from = 1; from <= lastEntry; from += SCANNED_AT_ONCE) {
            int to = Math.min(lastEntry + 1, from + SCANNED_AT_ONCE);
            // One by one, between the visits, the cache misses would take most of a scan's time.
            int read = 0;
            for (int entry = from; entry < to; entry++) {
                read += touch(entry);
            }
            touched += read;
            for (int entry = from; entry < to; entry++) {
                Object value = values[entry];
                if (value != null) {
                    scanner.visit(keyOf(entry), hashOf(entry), (V) value);
                }
            }
        }
    }

    private int touch(int entry) {
        return Scattered.touch(values[entry]) + Scattered.touch(keys[entry]);
    }

    private int hashOf(int entry) {
        if (tagIsLong) {
            return Long.hashCode(tags[entry]);
        }
        return tagIsKey || salt == 0 ? (int) tags[entry] : equivalence.hash(keyOf(entry));
    }

    @Override
    public boolean isLarge() {
        return size > CACHED_OBJECTS >> depth;
    }

    // One pass for each step from object to object: within a pass, no read waits for another.
    @Override
    @OutOfLine
    public void readAhead(long[] keyTags, int count) {
        // An operator may have tables that few of its records need.
        boolean needed = seeks >= count / 2;
        seeks = 0;
        if (!needed || !isLarge() || (salt != 0 && !tagIsKey)) {
            return;
        }
        if (ahead == null) {
            ahead = new int[StateBackend.READ_AHEAD];
        }
        int[] entries = ahead;
        int mask = index.length - 1;
        int read = 0;
        for (int i = 0; i < count; i++) {
            entries[i] = index[home(keyTags[i])];
        }
        for (int i = 0; i < count; i++) {
            // A guess without branches: most keys are at home, and most of the others next door.
            long mixed = mixed(keyTags[i]);
            int next = index[((int) (mixed >>> shift) + 1) & mask];
            int entry = (((entries[i] ^ (int) mixed) & ~mask) == 0 ? entries[i] : next) & mask;
            entries[i] = entry;
            read += (int) tags[entry] + (values[entry] == null ? 0 : 1);
        }
        for (int i = 0; i < count; i++) {
            read += touch(entries[i]);
        }
        for (int distance = 1; distance <= depth; distance++) {
            for (int i = 0; i < count; i++) {
                read += values[entries[i]] instanceof Scattered value ? value.touch(distance) : 0;
            }
        }
        touched += read;
    }

    @Override
    public void addSleepersTo(TimeHeap heap) {
        for (int entry = 1; entry <= lastEntry; entry++) {
            if (values[entry] instanceof WakeUps.Sleeper sleeper) {
                heap.add(sleeper.wakeTime(), tags[entry], tagIsKey ? null : keys[entry]);
            }
        }
    }
}
