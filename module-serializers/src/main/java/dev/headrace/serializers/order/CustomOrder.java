package dev.headrace.serializers.order;

import dev.headrace.memory.DataInputView;
import dev.headrace.serializers.builtin.ForeignSerializer;
import dev.headrace.types.TypeComparator;
import dev.headrace.types.TypeSerializer;
import java.io.IOException;

/** A user's comparator, which is spared nulls and shown only the bytes that the user's serializer wrote. */
@SuppressWarnings("serial") // Only custom comparators travel.
final class CustomOrder extends Order {
    private final TypeComparator<Object> custom;

    CustomOrder(TypeSerializer<Object> serializer, TypeComparator<Object> custom) {
        super(serializer);
        this.custom = custom;
    }

    @Override
    int comparePresent(Object first, Object second) {
        return custom.compare(first, second);
    }

    @Override
    public int compareSerialized(DataInputView first, DataInputView second) throws IOException {
        DataInputView one = ForeignSerializer.frame(first);
        DataInputView other = ForeignSerializer.frame(second);
        return (one == null || other == null)
                ? Boolean.compare(one != null, other != null)
                : custom.compareSerialized(one, other);
    }

    @Override
    int presentKeyLength() {
        return custom.getNormalizeKeyLen();
    }

    @Override
    void putPresent(Object value, byte[] key, int from, int end) {
        custom.putNormalizedKey(value, key, from, Math.min(end - from, presentKeyLength()));
    }
}
