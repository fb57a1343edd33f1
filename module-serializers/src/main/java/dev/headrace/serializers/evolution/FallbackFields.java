package dev.headrace.serializers.evolution;

import dev.headrace.serializers.bytecode.Expr;
import dev.headrace.serializers.schema.Schema;
import dev.headrace.serializers.schema.Schemas;
import dev.headrace.serializers.shape.Shapes;
import dev.headrace.types.GenericTypeInfo;
import dev.headrace.types.InvalidTypesException;
import dev.headrace.types.spi.FallbackHost.StoredField;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Migrates the classes that Kryo writes, under the same rules as all others. */
public final class FallbackFields {
    private FallbackFields() {}

    public static List<Field> of(Class<?> type) {
        return new GenericTypeInfo<>(type)
                .getFields().stream()
                        .map(field -> Shapes.opened(field.getField()))
                        .toList();
    }

    static void check(Schema.Node stored, Class<?> type, String path, List<String> problems) {
        setters(stored, type, path, problems);
    }

    /** For each stored field, what puts its value into today's. Throws {@link InvalidTypesException} with the account. */
    public static List<StoredField> setters(Schema stored, Class<?> type) {
        List<String> problems = new ArrayList<>();
        List<StoredField> setters = setters(stored.root(), type, type.getSimpleName(), problems);
        Migration.refuseIfAny(problems, type.getName());
        return setters;
    }

    private static List<StoredField> setters(Schema.Node stored, Class<?> type, String path, List<String> problems) {
        List<Field> fields = of(type);
        List<FieldMatching.Current> current = fields.stream()
                .map(field -> new FieldMatching.Current(Schemas.labelOf(field), field.getType(), field))
                .toList();
        int[] targets = FieldMatching.match(stored.labels(), stored.details(), current, path, problems);

        List<StoredField> setters = new ArrayList<>();
        for (int i = 0; i < targets.length; i++) {
            if (targets[i] == FieldMatching.REMOVED) {
                setters.add(new StoredField(Object.class, (instance, value) -> {}));
                continue;
            }
            Field field = fields.get(targets[i]);
            Class<?> storedClass = StoredTypes.load(stored.details().get(i), type.getClassLoader());
            UnaryOperator<@Nullable Object> conversion = Widening.between(storedClass, field.getType());
            if (conversion == null) {
                problems.add(path + "." + field.getName() + " was stored as "
                        + stored.details().get(i) + " and is now "
                        + field.getType().getName() + ", which cannot hold every such value. Change it back.");
            } else {
                setters.add(new StoredField(
                        Expr.boxOf(storedClass), (instance, value) -> set(field, instance, conversion.apply(value))));
            }
        }
        return setters;
    }

    private static void set(Field field, Object instance, @Nullable Object value) {
        try {
            field.set(instance, value);
        } catch (IllegalAccessException e) {
            throw new InvalidTypesException("Cannot set " + field + ".", e);
        }
    }
}
