package dev.headrace.serializers.order;

import dev.headrace.memory.DataInputView;
import dev.headrace.types.TypeSerializer;
import java.io.IOException;
import java.util.Arrays;

/** Strings as {@link String#compareTo} orders them. Latin-1 text is compared where it lies. */
@SuppressWarnings("serial") // Only custom comparators travel.
final class StringOrder extends Order {
    StringOrder(TypeSerializer<Object> serializer) {
        super(serializer);
    }

    @Override
    int comparePresent(Object first, Object second) {
        return ((String) first).compareTo((String) second);
    }

    @Override
    public int compareSerialized(DataInputView first, DataInputView second) throws IOException {
        if ((first.peek() & second.peek() & 1) == 0) {
            return super.compareSerialized(first, second);
        }
        int firstLength = first.readVarInt() >>> 1;
        int secondLength = second.readVarInt() >>> 1;
        int one = first.take(firstLength);
        int other = second.take(secondLength);
        return Arrays.compareUnsigned(
                first.array(), one, one + firstLength, second.array(), other, other + secondLength);
    }

    @Override
    void putPresent(Object value, byte[] key, int from, int end) {
        String text = (String) value;
        for (int i = 0; i < Math.min(text.length(), end - from); i++) {
            key[from + i] = (byte) Math.min(text.charAt(i), 0xFF);
            if (text.charAt(i) >= 0xFF) {
                // It stands for many characters, so what follows says nothing of the order.
                return;
            }
        }
    }
}
