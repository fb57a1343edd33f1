package dev.headrace.serializers.inspect;

import dev.headrace.serializers.habits.CachedHash;
import dev.headrace.serializers.habits.Constants;
import dev.headrace.serializers.habits.Habits;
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
        return shape.declaredMembers().stream()
                .<TypeInformation<?>>map(Member::type)
                .toList();
    }

    public boolean isPrimitive(int field) {
        return shape.members().get(field).carrier().isPrimitive();
    }

    public Object create(List<@Nullable Object> fields) {
        boolean[] given = new boolean[shape.members().size()];
        Arrays.fill(given, 0, fields.size(), true);
        return shape.create(Arrays.copyOf(fields.toArray(), given.length), given);
    }

    /** The only instances of a class that makes no others than its constants; otherwise none. */
    public static List<Object> constantsOf(Class<?> type) {
        Constants constants = Habits.of(type).constants();
        return constants != null && constants.isClosed() ? constants.all() : List.of();
    }

    /** Whether its class decides which instance a copy is. */
    public static boolean keepsIdentity(Object instance) {
        Habits habits = Habits.of(instance.getClass());
        return habits.hasOtherForms() || habits.resolves();
    }

    public static boolean isConstant(Object instance) {
        return Habits.of(instance.getClass()).constantName(instance) != null;
    }

    /** The values of the stored fields of an instance of any class that has no hidden state, without a cached hash. */
    public static List<@Nullable Object> fieldsOf(Object instance) {
        List<@Nullable Object> values = new ArrayList<>();
        CachedHash hash = Habits.of(instance.getClass()).cachedHash();
        for (PojoField field : new GenericTypeInfo<>(instance.getClass()).getFields()) {
            try {
                if (hash == null || !hash.holds(field.getField())) {
                    values.add(Shapes.getter(field.getField()).invoke(instance));
                }
            } catch (Throwable e) {
                throw new InvalidTypesException("Cannot read " + field.getField() + ": " + e.getMessage(), e);
            }
        }
        return values;
    }
}
