package dev.headrace.network;

import dev.headrace.memory.MalformedDataException;
import java.util.ArrayList;
import java.util.List;
import java.util.ServiceLoader;

/**
 * Compresses the blocks of a {@link SortMergePartition}. Codecs are services, so that an application can leave their
 * libraries out.
 *
 * <p><b>Thread:</b> any number at once.
 */
public interface BlockCodec {
    /** The installed codec of this name, in any case, such as {@code LZ4}. */
    static BlockCodec named(String name) {
        List<String> installed = new ArrayList<>();
        for (BlockCodec codec : ServiceLoader.load(BlockCodec.class, BlockCodec.class.getClassLoader())) {
            if (codec.name().equalsIgnoreCase(name)) {
                return codec;
            }
            installed.add(codec.name());
        }
        throw new IllegalArgumentException(
                "There is no compression codec \"%s\" among those installed, %s. LZ4 comes with dev.headrace:headrace-lz4."
                        .formatted(name, installed));
    }

    String name();

    /** The room that {@link #compress} needs in its target. */
    int maxCompressedLength(int length);

    /** Returns the number of bytes written. */
    int compress(byte[] source, int offset, int length, byte[] target, int targetOffset);

    /** Restores exactly {@code targetLength} bytes at the start of {@code target}. */
    void decompress(byte[] source, int offset, int length, byte[] target, int targetLength)
            throws MalformedDataException;
}
