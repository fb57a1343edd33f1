package dev.headrace.serializers.order;

import dev.headrace.memory.DataInputView;
import dev.headrace.serializers.access.FieldAccessors;
import dev.headrace.serializers.composite.CompositeSerializer;
import dev.headrace.serializers.composite.Layout;
import dev.headrace.serializers.composite.Plan;
import dev.headrace.types.FieldAccessor;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Composites, field by field. The fields that a subclass adds do not count. */
@SuppressWarnings("serial") // Only custom comparators travel.
final class CompositeOrder extends Order {
    private final Plan plan;
    private final List<Order> orders;
    private final List<FieldAccessor<Object, Object>> fields = new ArrayList<>();

    CompositeOrder(CompositeSerializer serializer, List<Order> orders) {
        super(serializer);
        this.orders = orders;
        plan = serializer.plan();
        for (int i = 0; i < orders.size(); i++) {
            fields.add(FieldAccessors.generate(plan.shape(), i));
        }
    }

    @Override
    int comparePresent(Object first, Object second) {
        int order = 0;
        for (int i = 0; order == 0 && i < orders.size(); i++) {
            order = orders.get(i)
                    .compare(fields.get(i).get(first), fields.get(i).get(second));
        }
        return order;
    }

    @Override
    public int compareSerialized(DataInputView first, DataInputView second) throws IOException {
        if (orders.size() < plan.layout().slots().size()
                || CompositeSerializer.isIrregular(first)
                || CompositeSerializer.isIrregular(second)) {
            return super.compareSerialized(first, second);
        }
        int one = first.take(plan.layout().blockLength());
        int other = second.take(plan.layout().blockLength());
        int order = 0;
        for (int i = 0; order == 0 && i < orders.size(); i++) {
            Layout.Slot slot = plan.layout().slots().get(i);
            order = slot.primitive() == null
                    ? orders.get(i).compareSerialized(first, second)
                    : orders.get(i).compare(slot.read(first.array(), one), slot.read(second.array(), other));
        }
        return order;
    }

    private boolean isPrimitive(int field) {
        return plan.shape().members().get(field).carrier().isPrimitive();
    }

    private int keyLength(int field) {
        return isPrimitive(field)
                ? orders.get(field).presentKeyLength()
                : orders.get(field).getNormalizeKeyLen();
    }

    @Override
    int presentKeyLength() {
        return IntStream.range(0, orders.size()).map(this::keyLength).reduce(0, Order::sum);
    }

    @Override
    void putPresent(Object value, byte[] key, int from, int end) {
        int next = from;
        for (int i = 0; next < end && i < orders.size(); i++) {
            int length = Math.min(keyLength(i), end - next);
            if (isPrimitive(i)) {
                orders.get(i).putPresent(fields.get(i).get(value), key, next, next + length);
            } else {
                orders.get(i).putNormalizedKey(fields.get(i).get(value), key, next, length);
            }
            next += length;
        }
    }
}
