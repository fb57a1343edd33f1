package dev.headrace.memory;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Bounds-checked little-endian access to byte arrays. Floating-point values keep their exact bits. */
public final class LittleEndian {
    private static final VarHandle SHORTS = view(short[].class);
    private static final VarHandle INTS = view(int[].class);
    private static final VarHandle LONGS = view(long[].class);

    private LittleEndian() {}

    private static VarHandle view(Class<?> arrayType) {
        return MethodHandles.byteArrayViewVarHandle(arrayType, ByteOrder.LITTLE_ENDIAN);
    }

    public static boolean getBoolean(byte[] bytes, int index) {
        return bytes[index] != 0;
    }

    public static void putBoolean(byte[] bytes, int index, boolean value) {
        bytes[index] = (byte) (value ? 1 : 0);
    }

    public static byte getByte(byte[] bytes, int index) {
        return bytes[index];
    }

    public static void putByte(byte[] bytes, int index, byte value) {
        bytes[index] = value;
    }

    public static short getShort(byte[] bytes, int index) {
        return (short) SHORTS.get(bytes, index);
    }

    public static void putShort(byte[] bytes, int index, short value) {
        SHORTS.set(bytes, index, value);
    }

    public static char getChar(byte[] bytes, int index) {
        return (char) getShort(bytes, index);
    }

    public static void putChar(byte[] bytes, int index, char value) {
        putShort(bytes, index, (short) value);
    }

    public static int getInt(byte[] bytes, int index) {
        return (int) INTS.get(bytes, index);
    }

    public static void putInt(byte[] bytes, int index, int value) {
        INTS.set(bytes, index, value);
    }

    public static long getLong(byte[] bytes, int index) {
        return (long) LONGS.get(bytes, index);
    }

    public static void putLong(byte[] bytes, int index, long value) {
        LONGS.set(bytes, index, value);
    }

    public static float getFloat(byte[] bytes, int index) {
        return Float.intBitsToFloat(getInt(bytes, index));
    }

    public static void putFloat(byte[] bytes, int index, float value) {
        putInt(bytes, index, Float.floatToRawIntBits(value));
    }

    public static double getDouble(byte[] bytes, int index) {
        return Double.longBitsToDouble(getLong(bytes, index));
    }

    public static void putDouble(byte[] bytes, int index, double value) {
        putLong(bytes, index, Double.doubleToRawLongBits(value));
    }
}
