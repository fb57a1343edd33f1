package dev.headrace.serializers.binding;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headrace.types.Row;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.Types;
import java.util.List;
import org.junit.jupiter.api.Test;

class RecordBindingTest {
    record Order(long orderId, String customer) {}

    static final class Trimmed {
        final String name;
        int count;

        Trimmed(String name) {
            this.name = name.strip();
        }
    }

    private final RecordBinding<Order> orders = RecordBinding.of(TypeInformation.of(Order.class));

    @Test
    void columnsMatchWhateverTheirOrderAndSpelling() {
        assertThat(orders.columnsIn(List.of(" CUSTOMER\u00a0", "note", "Order_ID")))
                .containsExactly(2, 0);
    }

    @Test
    void aMissingOrDoubledColumnIsNamed() {
        assertThatThrownBy(() -> orders.columnsIn(List.of("order id"))).hasMessageContaining("no column for customer");
        assertThatThrownBy(() -> orders.columnsIn(List.of("order id", "customer", "OrderId")))
                .hasMessageContainingAll("\"order id\"", "\"OrderId\"");
    }

    @Test
    void valuesAreBuiltAndTakenApart() {
        Order order = orders.create(new Object[] {7L, "Ada"});
        Row row = RecordBinding.of(Types.ROW_NAMED(new String[] {"a", "b"}, Types.INT, Types.STRING))
                .create(new Object[] {null, "x"});

        assertThat(order).isEqualTo(new Order(7, "Ada"));
        assertThat(orders.get(order, 0)).isEqualTo(7L);
        assertThat(row.getField("b")).isEqualTo("x");
        assertThatThrownBy(() -> orders.create(new Object[] {null, "Ada"})).hasMessageContainingAll("orderId", "Long");
    }

    @Test
    void aConstructorsLogicRuns() {
        RecordBinding<Trimmed> binding = RecordBinding.of(TypeInformation.of(Trimmed.class));
        Object[] values = new Object[2];
        values[binding.fieldOf("name")] = " Ada ";
        values[binding.fieldOf("count")] = 3;

        Trimmed built = binding.create(values);

        assertThat(built.name).isEqualTo("Ada");
        assertThat(built.count).isEqualTo(3);
    }
}
