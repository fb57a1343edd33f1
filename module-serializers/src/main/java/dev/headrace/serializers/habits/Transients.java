package dev.headrace.serializers.habits;

import static java.util.Objects.requireNonNull;

import dev.headrace.serializers.habits.ConstructorFlow.Assignment;
import dev.headrace.serializers.habits.ConstructorFlow.Source;
import dev.headrace.types.GenericTypeInfo;
import dev.headrace.types.PojoTypeInfo;
import dev.headrace.types.SealedTypeInfo;
import dev.headrace.types.TypeExtractor;
import dev.headrace.types.TypeInformation;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * How the transient fields that a constructor fills get their values back, in a class without a constructor that takes
 * nothing. A constructor that keeps its arguments as they are can run again. After any other, the values that it derived
 * are <em>carried</em>: stored like any field.
 */
final class Transients {
    private final @Nullable Rerun rerun;
    private final boolean repeatable;
    private final List<Field> carried = new ArrayList<>();
    private final Map<Field, Supplier<@Nullable Object>> initialized = new LinkedHashMap<>();

    // The rest, each with whether it is derived from the arguments.
    private final Map<Field, Boolean> constructed = new LinkedHashMap<>();
    private boolean carriesArguments;

    private Transients(Class<?> type, List<Field> fields, @Nullable CachedHash hash) {
        rerun = Rerun.of(
                type,
                fields.stream()
                        .filter(field ->
                                !Reflection.isTransient(field) && (hash == null || !field.equals(hash.eagerField())))
                        .toList());
        repeatable = rerun != null && keepsArguments(rerun.flow(), hash);
        List<ConstructorFlow> flows = rerun != null
                ? List.of(rerun.flow())
                : Arrays.stream(type.getDeclaredConstructors())
                        .map(ConstructorFlow::new)
                        .toList();
        for (Field field : fields) {
            if (Reflection.isTransient(field)) {
                classify(
                        field,
                        flows.stream()
                                .filter(flow -> flow.assignments().containsKey(field))
                                .toList());
            }
        }
    }

    static @Nullable Transients of(Class<?> type, List<Field> fields, @Nullable CachedHash hash) {
        for (Constructor<?> constructor : type.getDeclaredConstructors()) {
            if (constructor.getParameterCount() == 0) {
                return null;
            }
        }
        return new Transients(type, fields, hash);
    }

    private static boolean keepsArguments(ConstructorFlow flow, @Nullable CachedHash hash) {
        return !flow.changesArguments()
                && flow.assignments().entrySet().stream()
                        .allMatch(entry -> Reflection.isTransient(entry.getKey())
                                || entry.getValue().source().given()
                                || (hash != null && hash.holds(entry.getKey()))
                                || isPlainStart(entry.getKey(), entry.getValue(), flow));
    }

    /** A stored field that starts with a value of its own does no harm, unless a transient field may be derived from it. */
    private static boolean isPlainStart(Field field, Assignment assigned, ConstructorFlow flow) {
        return Initializers.of(field, assigned.code()) != null
                && flow.assignments().values().stream()
                        .flatMap(other -> other.code().stream())
                        .noneMatch(use -> field.equals(use.fieldAmong(field.getDeclaringClass())));
    }

    private void classify(Field field, List<ConstructorFlow> assigning) {
        if (assigning.isEmpty()) {
            return;
        }
        Assignment first = requireNonNull(assigning.get(0).assignments().get(field));
        boolean derived =
                assigning.stream().anyMatch(flow -> sourceOf(field, flow).isDerived());
        if (derived
                && !repeatable
                && isPlainData(TypeExtractor.createTypeInfo(field.getGenericType()), new HashSet<>())
                && assigning.stream().allMatch(flow -> isDerivedFromWhatIsStored(field, flow))) {
            carried.add(field);
            carriesArguments |= assigning.stream()
                    .anyMatch(flow -> !parametersStored(flow, true)
                            .containsAll(sourceOf(field, flow).parameters()));
            return;
        }
        Supplier<@Nullable Object> initializer = derived ? null : Initializers.of(field, first.code());
        if (initializer != null) {
            initialized.put(field, initializer);
        } else {
            constructed.put(field, derived);
        }
    }

    private static Source sourceOf(Field field, ConstructorFlow flow) {
        return requireNonNull(flow.assignments().get(field)).source();
    }

    /** A field that keeps an argument, or draws on one that is not stored, may be transient because it is secret. */
    private static boolean isDerivedFromWhatIsStored(Field field, ConstructorFlow flow) {
        Source source = sourceOf(field, flow);
        return !source.given() && parametersStored(flow, false).containsAll(source.parameters());
    }

    private static Set<Integer> parametersStored(ConstructorFlow flow, boolean asGiven) {
        Set<Integer> parameters = new HashSet<>();
        flow.assignments().forEach((field, assigned) -> {
            if (!Reflection.isTransient(field) && (!asGiven || assigned.source().given())) {
                parameters.addAll(assigned.source().parameters());
            }
        });
        return parameters;
    }

    /** Not a lock, a connection or a function. */
    private static boolean isPlainData(TypeInformation<?> type, Set<TypeInformation<?>> seen) {
        if (type.isCustom() || type instanceof GenericTypeInfo<?> || type instanceof SealedTypeInfo<?>) {
            return false;
        }
        if (type instanceof PojoTypeInfo<?> pojo) {
            return type.getTypeClass().isRecord()
                    && (!seen.add(type)
                            || pojo.getFields().stream()
                                    .allMatch(field -> isPlainData(field.getTypeInformation(), seen)));
        }
        return type.getTypeArguments().stream().allMatch(argument -> isPlainData(argument, seen));
    }

    List<Field> carried() {
        return carried;
    }

    boolean carriesArguments() {
        return carriesArguments;
    }

    /** Whether an instance is better made by its constructor than blank. */
    boolean needConstructor() {
        return repeatable
                || (rerun != null && !constructed.isEmpty() && !rerun.flow().changesArguments());
    }

    /** Whether it would be wrong to run that constructor on values that it changes again. */
    boolean needSettledArguments() {
        return !repeatable && constructed.containsValue(true);
    }

    /** Fills the fields of an instance that was made blank. {@code missing} are carried ones that were not stored. */
    void fill(Object instance, Collection<Field> missing) {
        initialized.forEach((field, initializer) -> Reflection.set(field, instance, initializer.get()));
        Object twin = rerun == null || (constructed.isEmpty() && missing.isEmpty()) ? null : rerun.twinOf(instance);
        if (rerun == null || twin == null) {
            return;
        }
        boolean agree = repeatable || rerun.agree(instance, twin);
        for (Field field : missing) {
            Reflection.set(field, instance, Reflection.get(field, twin));
        }
        constructed.forEach((field, derived) -> {
            if (agree || !derived) {
                Reflection.set(field, instance, Reflection.get(field, twin));
            }
        });
    }
}
