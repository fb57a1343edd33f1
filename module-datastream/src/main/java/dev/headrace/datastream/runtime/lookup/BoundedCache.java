package dev.headrace.datastream.runtime.lookup;

import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * The rows of some keys, within a limit of bytes. Entries stand in a ring; to make room, a hand goes round and takes
 * the first that has not been used since its last few visits. A hit thus takes no lock, and rarely writes.
 *
 * <p><b>Thread:</b> any.
 */
final class BoundedCache implements SharedCaches.Cache {
    private static final int MOST_CREDIT = 3;

    /** In place of a limit: an equal part of what all such caches in the JVM may take. */
    static final long SHARE = -1;

    private static final long SHARED_BYTES =
            Math.min(256L << 20, Runtime.getRuntime().maxMemory() / 4);
    private static final AtomicInteger SHARERS = new AtomicInteger();

    private final long ownLimit;
    private final ConcurrentHashMap<Object, Entry> entries = new ConcurrentHashMap<>();
    // Guarded by this.
    private @Nullable Entry hand;
    private long weight;
    private boolean sharing;
    private boolean closed;

    BoundedCache(long limit) {
        ownLimit = limit;
    }

    long limit() {
        return ownLimit == SHARE ? SHARED_BYTES / Math.max(1, SHARERS.get()) : ownLimit;
    }

    @Nullable
    Entry get(Object key) {
        Entry entry = entries.get(key);
        if (entry != null && entry.credit < MOST_CREDIT) {
            entry.credit++;
        }
        return entry;
    }

    /** Replaces any entry of the key. One that alone exceeds the limit is not kept. */
    synchronized void put(Entry entry) {
        if (closed) {
            return;
        }
        // Not sooner, so that a copy which is still being loaded takes nothing from the one in use.
        if (ownLimit == SHARE && !sharing) {
            sharing = true;
            SHARERS.incrementAndGet();
        }
        remove(entry.key);
        long limit = limit();
        if (entry.weight > limit) {
            return;
        }
        weight += entry.weight;
        // Bounded, since readers may renew the credits as fast as the hand takes them.
        long mercy = (long) MOST_CREDIT * entries.size();
        while (hand != null && weight > limit) {
            if (hand.credit > 0 && mercy-- > 0) {
                hand.credit--;
                hand = hand.next;
            } else {
                remove(hand.key);
            }
        }
        if (hand == null) {
            hand = entry;
        } else {
            entry.next = hand;
            entry.previous = hand.previous;
            entry.previous.next = entry;
            hand.previous = entry;
        }
        entries.put(entry.key, entry);
    }

    @SuppressWarnings("ReferenceEquality")
    synchronized void remove(Object key) {
        Entry entry = entries.remove(key);
        if (entry != null) {
            weight -= entry.weight;
            entry.previous.next = entry.next;
            entry.next.previous = entry.previous;
            if (hand == entry) {
                hand = entry.next == entry ? null : entry.next;
            }
            // A dead entry in the old generation would otherwise keep its neighbours alive.
            entry.next = entry;
            entry.previous = entry;
        }
    }

    @Override
    public synchronized void close() {
        if (sharing) {
            SHARERS.decrementAndGet();
        }
        sharing = false;
        closed = true;
        entries.clear();
        hand = null;
        weight = 0;
    }

    static final class Entry {
        final Object[] rows;
        final long readAt;
        private final Object key;
        private final long weight;
        // Raced for: a lost update only changes which entry goes first.
        private int credit;
        private Entry previous = this;
        private Entry next = this;

        Entry(Object key, Object[] rows, long weightOfRows, long readAt) {
            this.key = key;
            this.rows = rows;
            this.weight = Weigher.ofKey(key) + weightOfRows;
            this.readAt = readAt;
        }
    }
}
