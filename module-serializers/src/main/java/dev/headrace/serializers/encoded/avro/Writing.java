package dev.headrace.serializers.encoded.avro;

import dev.headrace.memory.DataOutputSerializer;
import java.io.IOException;
import java.util.BitSet;

/**
 * One value on its way to Avro's binary encoding. That does not say whether a string was a {@code String} or a
 * {@code Utf8}, nor whether a logical type was converted, so a bit is noted for each such choice.
 */
final class Writing {
    final DataOutputSerializer out = new DataOutputSerializer(128);

    /** Whether only what counts in equality is written, and maps in the order of their keys. */
    final boolean asKey;

    final BitSet choices = new BitSet();
    private int chosen;
    private int levelsLeft;

    Writing(boolean asKey, int maxDepth) {
        this.asKey = asKey;
        levelsLeft = maxDepth;
    }

    void choose(boolean unusual) {
        if (unusual) {
            choices.set(chosen);
        }
        chosen++;
    }

    /** Returns false beyond the depth limit. */
    boolean descend() {
        return levelsLeft-- > 0;
    }

    void ascend() {
        levelsLeft++;
    }

    void number(long value) throws IOException {
        long rest = (value << 1) ^ (value >> (Long.SIZE - 1));
        while ((rest & ~0x7FL) != 0) {
            out.write((int) rest | 0x80);
            rest >>>= 7;
        }
        out.write((int) rest);
    }

    void sized(byte[] bytes, int length) throws IOException {
        number(length);
        out.write(bytes, 0, length);
    }
}
