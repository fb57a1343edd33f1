package dev.headrace.rocksdb.state;

import dev.headrace.datastream.spi.backend.KeyPlacement;
import dev.headrace.datastream.spi.state.StateCodec;
import dev.headrace.memory.DataInputDeserializer;
import dev.headrace.memory.DataOutputSerializer;
import dev.headrace.rocksdb.store.Cell;
import dev.headrace.rocksdb.store.Cells;
import dev.headrace.rocksdb.store.DiskKeys;
import dev.headrace.rocksdb.store.Range;
import dev.headrace.serializers.keys.Spellings;
import dev.headrace.types.KeyEquivalence;
import dev.headrace.types.TypeInformation;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.ToLongFunction;

/**
 * The suffix of an entry's key is the hash of the user's key, then that key's bytes. So the key's group is known, for any
 * number of groups, without reading the key. Where equal keys may differ in their bytes, an entry keeps those of the
 * key that made it, and the others find it by the hash.
 */
final class EntryKeys<K> implements ToLongFunction<byte[]> {
    static final int KEY_BYTES = DiskKeys.HASH_END;

    private final StateCodec<K> codec;
    private final KeyEquivalence<K> equivalence;
    private final KeyPlacement placement;
    private final boolean uniqueBytes;
    private final long salt = ThreadLocalRandom.current().nextLong() | 1;
    private final DataOutputSerializer out = new DataOutputSerializer(64);
    private final DataInputDeserializer in = new DataInputDeserializer();

    EntryKeys(StateCodec<K> codec, TypeInformation<K> type, KeyPlacement placement) {
        this.codec = codec;
        this.placement = placement;
        equivalence = type.createKeyEquivalence();
        uniqueBytes = Spellings.isUnique(type);
    }

    /** Readies the range of a table with these keys. */
    Range adopt(Range range) {
        if (!uniqueBytes) {
            range.groupByHash(this);
        }
        return range;
    }

    static int hashOf(byte[] diskKey) {
        return DiskKeys.getInt(diskKey, DiskKeys.SUFFIX);
    }

    Cell find(Cells cells, Range range, K key, StateCodec<Object> values) {
        try {
            out.clear();
            out.claim(KEY_BYTES);
            codec.write(key, out);
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot write a key of the state: " + e.getMessage(), e);
        }
        byte[] bytes = out.getSharedBuffer();
        DiskKeys.putLong(bytes, 0, range.number());
        int hash = equivalence.hash(key);
        placement.note(hash, hash);
        DiskKeys.putInt(bytes, DiskKeys.SUFFIX, hash);
        Cell cell = cells.find(range, bytes, out.length(), values);
        return uniqueBytes || cell.value() != null
                ? cell
                : cells.findEqual(cell, other -> equivalence.equivalent(key, keyOf(other)));
    }

    /** The salted hash of an entry's key. */
    @Override
    public long applyAsLong(byte[] diskKey) {
        return equivalence.saltedHash(keyOf(diskKey), salt);
    }

    /** A new object each time. */
    K keyOf(Cell cell) {
        return keyOf(cell.key());
    }

    private K keyOf(byte[] diskKey) {
        in.setBuffer(diskKey, KEY_BYTES, diskKey.length - KEY_BYTES);
        try {
            return codec.read(in);
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot read a key of the state: " + e.getMessage(), e);
        }
    }
}
