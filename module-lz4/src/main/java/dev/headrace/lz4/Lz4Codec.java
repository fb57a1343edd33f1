package dev.headrace.lz4;

import dev.headrace.memory.MalformedDataException;
import dev.headrace.network.BlockCodec;
import net.jpountz.lz4.LZ4Exception;
import net.jpountz.lz4.LZ4Factory;

/** LZ4's block format. */
public final class Lz4Codec implements BlockCodec {
    // The plain Java implementation: the others load native code or use Unsafe, and newer JDKs warn about both.
    private final LZ4Factory lz4 = LZ4Factory.safeInstance();

    @Override
    public String name() {
        return "LZ4";
    }

    @Override
    public int maxCompressedLength(int length) {
        return lz4.fastCompressor().maxCompressedLength(length);
    }

    @Override
    public int compress(byte[] source, int offset, int length, byte[] target, int targetOffset) {
        return lz4.fastCompressor().compress(source, offset, length, target, targetOffset);
    }

    @Override
    public void decompress(byte[] source, int offset, int length, byte[] target, int targetLength)
            throws MalformedDataException {
        int restored;
        try {
            restored = lz4.safeDecompressor().decompress(source, offset, length, target, 0, targetLength);
        } catch (LZ4Exception e) {
            throw new MalformedDataException("An LZ4 block is corrupt.", e);
        }
        if (restored != targetLength) {
            throw new MalformedDataException(
                    "An LZ4 block is corrupt: it holds %d bytes, not %d.".formatted(restored, targetLength));
        }
    }
}
