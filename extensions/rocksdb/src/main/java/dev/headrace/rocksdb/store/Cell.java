package dev.headrace.rocksdb.store;

import dev.headrace.datastream.spi.state.StateCodec;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One entry of a range, or its absence. Only a cached cell is sure to be up to date; see {@link Cells#refresh}. */
public final class Cell {
    static final int CLEAN = -1;

    final byte[] key;
    final Range range;
    final StateCodec<Object> codec;
    final int generation;
    // Its place in the index. It changes if its key's hash turns out to be one of the {@link Crowds}.
    int hash;

    @Nullable
    Object value;

    // What the entry on disk refers to, or null if there is no such entry.
    @Nullable
    List<Overflow> stored;

    int weight;
    int changes;
    int dirtyIndex = CLEAN;
    boolean cached;
    // Whether all entries with its key's hash have been fetched into the cache.
    boolean groupCached;

    @Nullable
    Cell nextInSlot;

    @Nullable
    Cell nextInRange;

    @Nullable
    Cell previousInRange;

    Cell(byte[] key, int hash, Range range, StateCodec<Object> codec, int generation) {
        this.key = key;
        this.hash = hash;
        this.range = range;
        this.codec = codec;
        this.generation = generation;
    }

    /** The cell's own array. */
    public byte[] key() {
        return key;
    }

    public @Nullable Object value() {
        return value;
    }

    public boolean isCached() {
        return cached;
    }
}
