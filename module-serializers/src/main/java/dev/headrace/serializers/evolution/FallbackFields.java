package dev.headrace.serializers.evolution;

import dev.headrace.serializers.builtin.BuiltinSerializer;
import dev.headrace.serializers.builtin.SerializerContext;
import dev.headrace.serializers.bytecode.Expr;
import dev.headrace.serializers.habits.Habits;
import dev.headrace.serializers.habits.Reflection;
import dev.headrace.serializers.schema.Schema;
import dev.headrace.serializers.schema.Schemas;
import dev.headrace.serializers.shape.Shape;
import dev.headrace.serializers.shape.Shapes;
import dev.headrace.types.CompositeType;
import dev.headrace.types.EncodedTypeInfo;
import dev.headrace.types.InvalidTypesException;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.Types;
import dev.headrace.types.spi.ObjectForm.Stored;
import dev.headrace.types.spi.ObjectForm.StoredField;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Migrates the classes that Kryo writes, under the same rules as all others. */
public final class FallbackFields {
    /** Today's field for a stored one, and what makes the stored value fit it. */
    private record Route(Class<?> bound, int target, UnaryOperator<@Nullable Object> conversion) {}

    private FallbackFields() {}

    static void check(Schema.Node stored, Class<?> type, String path, List<String> problems) {
        routes(stored, type, path, problems);
    }

    /** How stored values become an instance of today's class. Throws {@link InvalidTypesException} with the account. */
    public static Stored reader(Schema schema, Class<?> type, SerializerContext context) {
        Schema.Node stored = schema.root();
        List<String> problems = new ArrayList<>();
        List<Route> routes = routes(stored, type, type.getSimpleName(), problems);
        Migration.refuseIfAny(problems, type.getName());
        if (type.isRecord()) {
            return intoRecord(routes, Shapes.of((CompositeType<?>) Types.POJO(type, Map.of())));
        }
        List<Field> fields = Schemas.fallbackFields(type);
        List<Field> missing = new ArrayList<>(Habits.of(type).carried());
        List<StoredField> setters = new ArrayList<>();
        for (Route route : routes) {
            Field field =
                    route.target() == FieldMatching.REMOVED ? null : Reflection.opened(fields.get(route.target()));
            missing.remove(field);
            setters.add(new StoredField(route.bound(), (instance, value) -> {
                if (field != null) {
                    Reflection.set(field, instance, route.conversion().apply(value));
                }
            }));
        }
        return new Stored(null, setters, completion(stored, type, missing, context));
    }

    private static UnaryOperator<Object> completion(
            Schema.Node stored, Class<?> type, List<Field> missing, SerializerContext context) {
        if (context.config().resolve(TypeInformation.of(type)) instanceof EncodedTypeInfo<?> encoded) {
            return Adoption.of(encoded, stored.labels(), context);
        }
        Habits habits = Habits.of(type);
        if (stored.revised() || !habits.hasOtherForms()) {
            return instance -> habits.finishBlank(instance, missing);
        }
        // Its constants had no names then, and nothing went through its stand-in.
        BuiltinSerializer<Object> standIns = context.selfDescribing(TypeInformation.of(Object.class));
        return instance -> {
            Object value = habits.recognize(habits.finishBlank(instance, missing));
            Object standIn = habits.constantName(value) == null ? habits.standInFor(value) : null;
            return standIn == null ? value : standIns.throughBytes(standIn);
        };
    }

    private static Stored intoRecord(List<Route> routes, Shape shape) {
        boolean[] given = new boolean[shape.members().size()];
        List<StoredField> setters = new ArrayList<>();
        for (Route route : routes) {
            boolean kept = route.target() != FieldMatching.REMOVED;
            if (kept) {
                given[route.target()] = true;
            }
            setters.add(new StoredField(route.bound(), (components, value) -> {
                if (kept) {
                    ((@Nullable Object[]) components)[route.target()] =
                            route.conversion().apply(value);
                }
            }));
        }
        return new Stored(
                () -> new Object[given.length], setters, components -> shape.create((Object[]) components, given));
    }

    private static List<Route> routes(Schema.Node stored, Class<?> type, String path, List<String> problems) {
        List<Field> fields = Schemas.fallbackFields(type);
        List<FieldMatching.Current> current = fields.stream()
                .map(field -> new FieldMatching.Current(Schemas.labelOf(field), field.getType(), field))
                .toList();
        int[] targets = FieldMatching.match(stored.labels(), stored.details(), current, path, problems);
        List<Route> routes = new ArrayList<>();
        for (int i = 0; i < targets.length; i++) {
            if (targets[i] == FieldMatching.REMOVED) {
                routes.add(new Route(Object.class, FieldMatching.REMOVED, value -> value));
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
                routes.add(new Route(Expr.boxOf(storedClass), targets[i], conversion));
            }
        }
        return routes;
    }
}
