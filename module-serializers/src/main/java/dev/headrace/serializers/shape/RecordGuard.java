package dev.headrace.serializers.shape;

import static java.lang.invoke.MethodType.methodType;

import dev.headrace.types.InvalidTypesException;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A record can only be rebuilt through its canonical constructor. One that validates or normalizes does no harm. One that
 * changes a value each time, as by scaling it, would give a wrong record, and is caught here. So is that of a class
 * whose transient fields need it.
 */
final class RecordGuard {
    private final Class<?> type;
    private final MethodHandle constructor;
    private final List<Member> members;

    private RecordGuard(Class<?> type, MethodHandle constructor, List<Member> members) {
        this.type = type;
        this.constructor = constructor;
        this.members = members;
    }

    /** The constructor's handle, with a check of each component that it does not store as given. */
    static MethodHandle around(Constructor<?> canonical, MethodHandle constructor, List<Member> members)
            throws ReflectiveOperationException {
        ConstructorCode code = ConstructorCode.of(canonical);
        MethodHandle checked = null;
        for (int i = 0; i < members.size(); i++) {
            if (!code.storesAsGiven(i, members.get(i).name())) {
                checked = new RecordGuard(canonical.getDeclaringClass(), constructor, members).checking(i, checked);
            }
        }
        return checked == null ? constructor : MethodHandles.foldArguments(checked, constructor);
    }

    /** Takes the new record and the arguments, and returns the record. */
    private MethodHandle checking(int component, @Nullable MethodHandle next) throws ReflectiveOperationException {
        MethodHandles.Lookup lookup = MethodHandles.lookup();
        MethodType signature = constructor.type().insertParameterTypes(0, Object.class);
        Member member = members.get(component);
        MethodHandle same = lookup.findStatic(
                        RecordGuard.class, "same", methodType(boolean.class, Object.class, Object.class))
                .asType(methodType(boolean.class, member.carrier(), member.carrier()));
        return MethodHandles.guardWithTest(
                MethodHandles.permuteArguments(
                        MethodHandles.filterArguments(same, 0, member.getter()),
                        signature.changeReturnType(boolean.class),
                        0,
                        component + 1),
                next == null
                        ? MethodHandles.permuteArguments(MethodHandles.identity(Object.class), signature, 0)
                        : next,
                MethodHandles.permuteArguments(
                        lookup.bind(this, "settled", methodType(Object.class, Object.class)), signature, 0));
    }

    /** Values stored before the constructor began to normalize them change once, and that is allowed. */
    Object settled(Object instance) throws Throwable {
        List<@Nullable Object> components = new ArrayList<>();
        for (Member member : members) {
            components.add(member.getter().invoke(instance));
        }
        Object again = constructor.invokeWithArguments(components);
        for (int i = 0; i < members.size(); i++) {
            if (!same(members.get(i).getter().invoke(again), components.get(i))) {
                throw new InvalidTypesException("The constructor of " + type.getName() + " changes "
                        + members.get(i).name() + " each time it runs, so a copy would differ from the original."
                        + " Move that step to a static factory method.");
            }
        }
        return instance;
    }

    /** False only where the two are sure to differ, since a defensive copy need not equal its original. */
    @SuppressWarnings("unchecked")
    static boolean same(@Nullable Object stored, @Nullable Object given) {
        if (stored == null || given == null || stored == given) {
            return stored == given;
        }
        if (stored instanceof Comparable<?> comparable && stored.getClass() == given.getClass()) {
            return ((Comparable<Object>) comparable).compareTo(given) == 0;
        }
        if (stored instanceof Collection<?> these && given instanceof Collection<?> those) {
            return these.size() == those.size();
        }
        if (stored instanceof Map<?, ?> these && given instanceof Map<?, ?> those) {
            return these.size() == those.size();
        }
        if (stored.getClass().isArray() && given.getClass().isArray()) {
            return stored instanceof Object[]
                    ? Array.getLength(stored) == Array.getLength(given)
                    : Objects.deepEquals(stored, given);
        }
        return true;
    }
}
