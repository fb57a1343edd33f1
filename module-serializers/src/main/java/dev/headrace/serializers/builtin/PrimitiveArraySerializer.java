package dev.headrace.serializers.builtin;

import dev.headrace.memory.DataInputView;
import dev.headrace.memory.DataOutputView;
import dev.headrace.memory.LittleEndian;
import java.io.IOException;
import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/** An array of a primitive: its length, then its elements. Copied per type by {@code ClassCopies}. */
public class PrimitiveArraySerializer extends BuiltinSerializer<Object> {
    private static final long serialVersionUID = 1L;

    /** Up to this length, a loop over eight-byte elements beats setting up a bulk copy. */
    private static final int LONGEST_LOOP = 64;

    private final Class<?> arrayClass;
    private final Class<?> component;
    private final int width;

    PrimitiveArraySerializer(SerializerContext context) {
        super(context);
        arrayClass = type.getTypeClass();
        component = arrayClass.componentType();
        width = Primitive.of(component).width();
    }

    @Override
    public void serialize(@Nullable Object array, DataOutputView target) throws IOException {
        if (array == null) {
            writeNull(target);
            return;
        }
        int length = Array.getLength(arrayClass.cast(array));
        writeSize(length, target);
        int start = target.claim(length, width);
        byte[] bytes = target.array();
        if (component == long.class && length <= LONGEST_LOOP) {
            long[] values = (long[]) array;
            for (int i = 0; i < values.length; i++) {
                LittleEndian.putLong(bytes, start + Long.BYTES * i, values[i]);
            }
        } else if (component == double.class && length <= LONGEST_LOOP) {
            double[] values = (double[]) array;
            for (int i = 0; i < values.length; i++) {
                LittleEndian.putDouble(bytes, start + Double.BYTES * i, values[i]);
            }
        } else {
            put(array, window(bytes, start, length));
        }
    }

    private static void put(Object array, ByteBuffer bytes) {
        if (array instanceof byte[] values) {
            bytes.put(values);
        } else if (array instanceof long[] values) {
            bytes.asLongBuffer().put(values);
        } else if (array instanceof double[] values) {
            bytes.asDoubleBuffer().put(values);
        } else if (array instanceof int[] values) {
            bytes.asIntBuffer().put(values);
        } else if (array instanceof float[] values) {
            bytes.asFloatBuffer().put(values);
        } else if (array instanceof short[] values) {
            bytes.asShortBuffer().put(values);
        } else if (array instanceof char[] values) {
            bytes.asCharBuffer().put(values);
        } else {
            for (boolean value : (boolean[]) array) {
                bytes.put((byte) (value ? 1 : 0));
            }
        }
    }

    @Override
    public Object deserialize(DataInputView source) throws IOException {
        int length = readSize(source, width);
        if (length < 0) {
            return orNull(null);
        }
        int start = source.take(length * width);
        byte[] bytes = source.array();
        if (component == long.class && length <= LONGEST_LOOP) {
            long[] values = new long[length];
            for (int i = 0; i < values.length; i++) {
                values[i] = LittleEndian.getLong(bytes, start + Long.BYTES * i);
            }
            return values;
        }
        if (component == double.class && length <= LONGEST_LOOP) {
            double[] values = new double[length];
            for (int i = 0; i < values.length; i++) {
                values[i] = LittleEndian.getDouble(bytes, start + Double.BYTES * i);
            }
            return values;
        }
        Object array = Array.newInstance(component, length);
        get(window(bytes, start, length), array);
        return array;
    }

    private static void get(ByteBuffer bytes, Object array) {
        if (array instanceof byte[] values) {
            bytes.get(values);
        } else if (array instanceof long[] values) {
            bytes.asLongBuffer().get(values);
        } else if (array instanceof double[] values) {
            bytes.asDoubleBuffer().get(values);
        } else if (array instanceof int[] values) {
            bytes.asIntBuffer().get(values);
        } else if (array instanceof float[] values) {
            bytes.asFloatBuffer().get(values);
        } else if (array instanceof short[] values) {
            bytes.asShortBuffer().get(values);
        } else if (array instanceof char[] values) {
            bytes.asCharBuffer().get(values);
        } else {
            boolean[] values = (boolean[]) array;
            for (int i = 0; i < values.length; i++) {
                values[i] = bytes.get() != 0;
            }
        }
    }

    @Override
    public void skip(DataInputView source) throws IOException {
        source.take(Math.max(0, readSize(source, width)), width);
    }

    private ByteBuffer window(byte[] bytes, int start, int elements) {
        return ByteBuffer.wrap(bytes, start, elements * width).order(ByteOrder.LITTLE_ENDIAN);
    }

    @Override
    public Object copy(@Nullable Object array) {
        if (array == null) {
            return orNull(null);
        }
        int length = Array.getLength(array);
        Object copy = Array.newInstance(component, length);
        System.arraycopy(array, 0, copy, 0, length);
        return copy;
    }

    @Override
    public int weigh(@Nullable Object array) {
        return array == null ? 0 : weighArray(Array.getLength(arrayClass.cast(array)), width);
    }
}
