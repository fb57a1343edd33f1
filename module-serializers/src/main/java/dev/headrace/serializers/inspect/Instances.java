package dev.headrace.serializers.inspect;

import dev.headrace.serializers.shape.Member;
import dev.headrace.serializers.shape.Shape;
import dev.headrace.serializers.shape.Shapes;
import dev.headrace.types.CompositeType;
import dev.headrace.types.GenericTypeInfo;
import dev.headrace.types.InvalidTypesException;
import dev.headrace.types.PojoField;
import dev.headrace.types.TypeInformation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Makes and takes apart composites for the test kit, to which users then need not open their packages. */
public final class Instances {
    private final Shape shape;

    public Instances(CompositeType<?> type) {
        // Through the class's own constructor, so that no instance breaks its rules.
        Shape rebuilding = Shapes.of(type);
        shape = Objects.requireNonNullElse(rebuilding.constructed(), rebuilding);
    }

    /** The types of the fields; for a row, that of its kind comes last. */
    public List<TypeInformation<?>> types() {
        return shape.members().stream().<TypeInformation<?>>map(Member::type).toList();
    }

    public boolean isPrimitive(int field) {
        return shape.members().get(field).carrier().isPrimitive();
    }

    public Object create(List<@Nullable Object> fields) {
        boolean[] given = new boolean[fields.size()];
        Arrays.fill(given, true);
        return shape.create(fields.toArray(), given);
    }

    /** The values of the stored fields of an instance of any class that has no hidden state. */
    public static List<@Nullable Object> fieldsOf(Object instance) {
        List<@Nullable Object> values = new ArrayList<>();
        for (PojoField field : new GenericTypeInfo<>(instance.getClass()).getFields()) {
            try {
                values.add(Shapes.getter(field.getField()).invoke(instance));
            } catch (Throwable e) {
                throw new InvalidTypesException("Cannot read " + field.getField() + ": " + e.getMessage(), e);
            }
        }
        return values;
    }
}
