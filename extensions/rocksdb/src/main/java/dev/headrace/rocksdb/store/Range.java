package dev.headrace.rocksdb.store;

import static java.util.Objects.requireNonNull;

import dev.headrace.memory.DataInputView;
import dev.headrace.memory.DataOutputView;
import java.io.IOException;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * The entries whose keys start with one number. No number is used twice, so a range that takes another's place does not
 * have to look past that one's deleted entries.
 *
 * <p>A range that is part of a cached value is out of date once that value has been evicted.
 */
public final class Range {
    private final long number;
    long size;
    // Whether it may have entries that are not cached.
    boolean beyondCache;
    private @Nullable ToLongFunction<byte[]> saltedHash;

    @Nullable
    Cell firstCached;

    byte @Nullable [] soleKey;

    /** A range of which nothing is cached. */
    public Range(long number, long size) {
        this.number = number;
        this.size = size;
        beyondCache = size > 0;
    }

    public static Range read(DataInputView source) throws IOException {
        return new Range(source.readLong(), source.readLong());
    }

    public void write(DataOutputView target) throws IOException {
        target.writeLong(number);
        target.writeLong(size);
    }

    /** The key of its only entry, if that is known. Fetching one key costs far less than searching the range. */
    public byte @Nullable [] soleKey() {
        return soleKey;
    }

    public void knowSoleKey(byte[] key) {
        soleKey = key;
    }

    /**
     * Allows {@link Cells#findEqual}. To be called before any entry is sought, with a second hash of an entry's key that equal
     * keys share.
     */
    public void groupByHash(ToLongFunction<byte[]> secondHash) {
        saltedHash = secondHash;
    }

    boolean isGrouped() {
        return saltedHash != null;
    }

    long saltedHashOf(byte[] key) {
        return requireNonNull(saltedHash).applyAsLong(key);
    }

    public long number() {
        return number;
    }

    public long size() {
        return size;
    }
}
