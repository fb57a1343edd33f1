package dev.headrace.serializers.builtin;

import dev.headrace.memory.DataInputView;
import dev.headrace.memory.DataOutputView;
import java.io.IOException;
import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/** An array of a primitive: its length, then its elements in one bulk copy. Copied per type by {@link ClassCopies}. */
public final class PrimitiveArraySerializer extends BuiltinSerializer<Object> {
    private static final long serialVersionUID = 1L;

    private final Class<?> component;
    private final int width;

    PrimitiveArraySerializer(SerializerContext context) {
        super(context);
        component = type.getTypeClass().componentType();
        width = Primitive.of(component).width();
    }

    @Override
    public void serialize(@Nullable Object array, DataOutputView target) throws IOException {
        if (array == null) {
            writeNull(target);
            return;
        }
        int length = Array.getLength(type.getTypeClass().cast(array));
        writeSize(length, target);
        int start = target.claim(length, width);
        put(array, window(target.array(), start, length));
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
        Object array = Array.newInstance(component, length);
        get(window(source.array(), source.take(length, width), length), array);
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
}
