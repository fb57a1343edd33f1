package dev.headrace.serializers.order;

import dev.headrace.memory.DataInputView;
import dev.headrace.serializers.access.SerializedField;
import dev.headrace.types.TypeComparator;
import java.io.IOException;
import java.util.List;

/** Orders values by some of their fields, reading only those from the bytes. */
@SuppressWarnings("serial") // Only custom comparators travel.
final class SelectedFields extends TypeComparator<Object> {
    private final List<SerializedField> fields;
    private final List<Order> orders;

    SelectedFields(List<SerializedField> fields, List<Order> orders) {
        this.fields = fields;
        this.orders = orders;
    }

    @Override
    public int compare(Object first, Object second) {
        int order = 0;
        for (int i = 0; order == 0 && i < orders.size(); i++) {
            order = orders.get(i)
                    .compare(fields.get(i).get(first), fields.get(i).get(second));
        }
        return order;
    }

    @Override
    public int compareSerialized(DataInputView first, DataInputView second) throws IOException {
        int order = 0;
        for (int i = 0; order == 0 && i < orders.size(); i++) {
            order = orders.get(i)
                    .compare(fields.get(i).read(first), fields.get(i).read(second));
        }
        return order;
    }

    @Override
    public int getNormalizeKeyLen() {
        return orders.stream().mapToInt(Order::getNormalizeKeyLen).reduce(0, Order::sum);
    }

    @Override
    public void putNormalizedKey(Object value, byte[] target, int offset, int length) {
        super.putNormalizedKey(value, target, offset, length);
        int next = offset;
        for (int i = 0; i < orders.size(); i++) {
            int part = Math.min(orders.get(i).getNormalizeKeyLen(), offset + length - next);
            orders.get(i).putNormalizedKey(fields.get(i).get(value), target, next, part);
            next += part;
        }
    }
}
