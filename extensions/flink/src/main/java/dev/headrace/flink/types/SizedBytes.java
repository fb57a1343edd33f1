package dev.headrace.flink.types;

import dev.headrace.memory.MalformedDataException;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Arrays;

/** Bytes after their number, which takes one byte if it is under 255 and five if not. */
public final class SizedBytes {
    private static final int LONG_FORM = 0xFF;
    private static final int FIRST_STEP = 64 * 1024;

    private SizedBytes() {}

    public static void write(byte[] bytes, int length, DataOutput target) throws IOException {
        target.writeByte(Math.min(length, LONG_FORM));
        if (length >= LONG_FORM) {
            target.writeInt(length);
        }
        target.write(bytes, 0, length);
    }

    public static byte[] read(DataInput source) throws IOException {
        return read(source, readLength(source), new byte[0]);
    }

    static int readLength(DataInput source) throws IOException {
        int first = source.readUnsignedByte();
        int length = first == LONG_FORM ? source.readInt() : first;
        if (length < 0) {
            throw new MalformedDataException("The data is corrupt: a value claims " + length + " bytes.");
        }
        return length;
    }

    /** Reads into {@code scratch}, or into a longer array that grows with the bytes that arrive, not with the claim. */
    static byte[] read(DataInput source, int length, byte[] scratch) throws IOException {
        byte[] bytes = scratch;
        int filled = Math.min(length, bytes.length);
        source.readFully(bytes, 0, filled);
        while (filled < length) {
            bytes = Arrays.copyOf(bytes, (int) Math.min(length, Math.max(FIRST_STEP, 4L * filled)));
            source.readFully(bytes, filled, bytes.length - filled);
            filled = bytes.length;
        }
        return bytes;
    }
}
