package dev.headrace.datastream.runtime.operators.fold;

import dev.headrace.datastream.spi.operator.OperatorContext;
import dev.headrace.datastream.spi.operator.Output;
import dev.headrace.datastream.spi.state.StateShape;
import dev.headrace.datastream.spi.support.Boxes;
import dev.headrace.types.FieldAccessor;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.TypeSerializer;
import org.jspecify.annotations.Nullable;

/** The sum of one numeric field, with the overflow and rounding of the field's own type. Each result is a new object. */
public class SumFold<T> implements Fold<T, Total<T>, T> {
    private final String path;
    private final FieldAccessor<T, Number> field;
    private final TypeSerializer<T> serializer;
    private final Class<?> numberClass;
    private final TypeInformation<T> type;
    private long started;

    SumFold(OperatorContext<?> context, TypeInformation<T> type, String path) {
        this.path = path;
        this.type = type;
        field = type.createFieldAccessor(path);
        serializer = context.serializer(type);
        numberClass = field.fieldType().getTypeClass();
        started = context.state().marks().highest("arrivals", 0);
        context.state().marks().keep("arrivals", () -> started);
    }

    @Override
    public Total<T> add(@Nullable Total<T> accumulator, T value) {
        Number addend = field.get(value);
        if (addend == null) {
            throw new NullPointerException(
                    "Cannot sum the field \"" + path + "\": it is null in a record. Filter such records out.");
        }
        // Keeping a copy of the first record, not the record, lets all the later ones stay off the heap.
        Total<T> total = accumulator == null ? new Total<>(serializer.copy(value), started++) : accumulator;
        if (numberClass == Double.class) {
            total.real += addend.doubleValue();
        } else if (numberClass == Float.class) {
            total.real = (float) total.real + addend.floatValue();
        } else {
            total.whole += addend.longValue();
        }
        return total;
    }

    @Override
    public Total<T> merge(Total<T> total, Total<T> other) {
        if (other.arrival < total.arrival) {
            total.first = other.first;
            total.arrival = other.arrival;
        }
        total.whole += other.whole;
        total.real = numberClass == Float.class ? (float) total.real + (float) other.real : total.real + other.real;
        return total;
    }

    @Override
    public Total<T> absorb(Total<T> total, Total<T> other) {
        return merge(total, other);
    }

    @Override
    public Total<T> copy(Total<T> total) {
        return merge(new Total<>(total.first, total.arrival), total);
    }

    @Override
    public StateShape shape() {
        boolean whole = numberClass != Double.class && numberClass != Float.class;
        return StateShape.of(new TotalLayout(), StateShape.of(type))
                .meaning((whole ? "whole sum of " : "floating-point sum of ") + path);
    }

    @Override
    public T result(Total<T> total) {
        return field.with(serializer.copy(total.first), boxed(total));
    }

    @Override
    public void emit(Total<T> total, Output<T> output, long timestamp) {
        if (numberClass == Long.class && !Boxes.isCached(total.whole)) {
            output.collect(field.with(serializer.copy(total.first), Boxes.fresh(total.whole)), timestamp);
        } else {
            output.collect(result(total), timestamp);
        }
    }

    private Number boxed(Total<T> total) {
        if (numberClass == Long.class) {
            return total.whole;
        } else if (numberClass == Integer.class) {
            return (int) total.whole;
        } else if (numberClass == Double.class) {
            return total.real;
        } else if (numberClass == Float.class) {
            return (float) total.real;
        } else if (numberClass == Short.class) {
            return (short) total.whole;
        }
        return (byte) total.whole;
    }
}
