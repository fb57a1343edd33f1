package dev.headrace.serializers.order;

import dev.headrace.memory.DataInputView;
import dev.headrace.types.TypeComparator;
import java.io.IOException;

/** The reverse of an order. */
@SuppressWarnings("serial") // Only custom comparators travel.
final class Descending extends TypeComparator<Object> {
    private final TypeComparator<Object> ascending;

    Descending(TypeComparator<Object> ascending) {
        this.ascending = ascending;
    }

    @Override
    public int compare(Object first, Object second) {
        return -Integer.signum(ascending.compare(first, second));
    }

    @Override
    public int compareSerialized(DataInputView first, DataInputView second) throws IOException {
        return -Integer.signum(ascending.compareSerialized(first, second));
    }

    @Override
    public int getNormalizeKeyLen() {
        return ascending.getNormalizeKeyLen();
    }

    @Override
    public void putNormalizedKey(Object value, byte[] target, int offset, int length) {
        ascending.putNormalizedKey(value, target, offset, length);
        for (int i = offset; i < offset + length; i++) {
            target[i] = (byte) ~target[i];
        }
    }
}
