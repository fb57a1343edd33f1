package dev.headrace.datastream.lookup;

import dev.headrace.memory.MemorySize;
import java.io.Serializable;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Where a lookup join keeps the table's rows. All its subtasks in one JVM share the cache. Instances are immutable. */
public abstract sealed class LookupCache implements Serializable {
    private static final long serialVersionUID = 1L;

    private final @Nullable MemorySize heapLimit;

    private LookupCache(@Nullable MemorySize heapLimit) {
        this.heapLimit = heapLimit;
    }

    /** The default: {@link #rocksDb} if {@code headrace-rocksdb} is present, otherwise {@link #heap}. */
    public static Full full() {
        return new Full(Place.BEST_PRESENT, null, Full.TIMEOUT, null);
    }

    /** The whole table on local disk, and its most used rows on the heap. It needs {@code headrace-rocksdb}. */
    public static Full rocksDb() {
        return new Full(Place.ROCKSDB, null, Full.TIMEOUT, null);
    }

    /** The whole table on the heap. */
    public static Full heap() {
        return new Full(Place.HEAP, null, Full.TIMEOUT, null);
    }

    /** Only the keys that are asked for. Rows are kept for a minute, and the absence of rows for a second. */
    public static Partial partial() {
        return new Partial(Duration.ofMinutes(1), Duration.ofSeconds(1), null);
    }

    /** Empty where the limit follows from the size of the heap. */
    public final Optional<MemorySize> heapLimit() {
        return Optional.ofNullable(heapLimit);
    }

    private static Duration notNegative(Duration time) {
        if (time.isNegative()) {
            throw new IllegalArgumentException("A time to live must not be negative: " + time + ".");
        }
        return time;
    }

    /** Where a full cache lies. */
    public enum Place {
        HEAP,
        ROCKSDB,
        BEST_PRESENT
    }

    /** Loads the table before the first record, and follows its changes in the background. */
    public static final class Full extends LookupCache {
        private static final long serialVersionUID = 1L;

        private static final Duration TIMEOUT = Duration.ofMinutes(5);

        private final Place place;
        private final @Nullable Duration refreshInterval;
        private final Duration timeout;

        private Full(
                Place place, @Nullable Duration refreshInterval, Duration timeout, @Nullable MemorySize heapLimit) {
            super(heapLimit);
            this.place = place;
            this.refreshInterval = refreshInterval;
            this.timeout = timeout;
        }

        /** The pause between two refreshes, in place of {@link LookupTable#refreshInterval}. */
        public Full withRefreshInterval(Duration interval) {
            return new Full(
                    place,
                    positive("refresh interval", interval),
                    timeout,
                    heapLimit().orElse(null));
        }

        /** How long a load or a refresh may go without a row before the job fails, in place of five minutes. */
        public Full withTimeout(Duration time) {
            return new Full(
                    place,
                    refreshInterval,
                    positive("time-out", time),
                    heapLimit().orElse(null));
        }

        private static Duration positive(String name, Duration time) {
            if (time.isNegative() || time.isZero()) {
                throw new IllegalArgumentException("A " + name + " must be positive, not " + time + ".");
            }
            return time;
        }

        /** In front of RocksDB, the size of the hot cache. On the heap, the size at which the table is refused. */
        public Full withHeapLimit(MemorySize limit) {
            return new Full(place, refreshInterval, timeout, limit);
        }

        public Place place() {
            return place;
        }

        public Optional<Duration> refreshInterval() {
            return Optional.ofNullable(refreshInterval);
        }

        public Duration timeout() {
            return timeout;
        }
    }

    /** Asks the table for each key that it does not hold, while the subtask waits. */
    public static final class Partial extends LookupCache {
        private static final long serialVersionUID = 1L;

        private final Duration ttl;
        private final Duration missTtl;

        private Partial(Duration ttl, Duration missTtl, @Nullable MemorySize heapLimit) {
            super(heapLimit);
            this.ttl = ttl;
            this.missTtl = missTtl;
        }

        /** How long after they were read a key's rows are used. Zero caches nothing. */
        public Partial withTtl(Duration time) {
            return new Partial(notNegative(time), missTtl, heapLimit().orElse(null));
        }

        /** How long a key without rows is remembered. It is never longer than rows are. */
        public Partial withMissTtl(Duration time) {
            return new Partial(ttl, notNegative(time), heapLimit().orElse(null));
        }

        /** The size beyond which keys that have not been used lately are dropped. */
        public Partial withHeapLimit(MemorySize limit) {
            return new Partial(ttl, missTtl, limit);
        }

        public Duration ttl() {
            return ttl;
        }

        public Duration missTtl() {
            return missTtl.compareTo(ttl) < 0 ? missTtl : ttl;
        }
    }
}
