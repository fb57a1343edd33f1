package dev.headrace.serializers.shape;

import static java.util.Objects.requireNonNull;

import dev.headrace.serializers.bytecode.Body;
import dev.headrace.serializers.bytecode.ClassBuilder;
import dev.headrace.serializers.bytecode.Expr;
import dev.headrace.serializers.habits.Habits;
import dev.headrace.types.TypeInformation;
import java.lang.invoke.MethodHandle;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How to take a value apart and put it together again.
 *
 * @param members the type's fields, then the transient ones that are carried
 * @param plain what {@code constructor} calls, if that is all that it does
 * @param arguments the members that the constructor takes, in its order
 * @param frozen whether an instance's fields can never be reassigned
 * @param constructed where {@code constructor} makes a blank instance or checks its arguments, the shape that only runs the
 *     class's own
 */
public record Shape(
        TypeInformation<?> type,
        List<Member> members,
        MethodHandle constructor,
        @Nullable Constructor<?> plain,
        List<Integer> arguments,
        boolean frozen,
        Habits habits,
        @Nullable Shape constructed) {
    Shape madeBy(MethodHandle other, List<Integer> taken) {
        return new Shape(type, members, other, null, taken, frozen, habits, this);
    }

    /** The members that make up the value, without those that are only carried. */
    public List<Member> declaredMembers() {
        return members.subList(0, members.size() - habits.carried().size());
    }

    private boolean isBlank() {
        return constructed != null && arguments.isEmpty();
    }

    /** Emits what completes an instance whose members are set, and gives the result. */
    public Expr finish(ClassBuilder builder, Expr instance) {
        return habits.finishes(isBlank())
                ? builder.constant(Habits.class, habits)
                        .call(isBlank() ? "finishBlank" : "finish", Object.class, instance.as(Object.class))
                : instance;
    }

    public boolean isFinal() {
        return Modifier.isFinal(type.getTypeClass().getModifiers());
    }

    public Expr construct(ClassBuilder builder, Expr... passed) {
        return plain != null && builder.canName(plain)
                ? Expr.construct(plain, passed)
                : builder.invoke(constructor, passed);
    }

    /** Emits the creation of an instance from one value per member. */
    public Expr assemble(ClassBuilder builder, Body body, List<Expr> values) {
        Expr[] passed = new Expr[arguments.size()];
        for (int i = 0; i < passed.length; i++) {
            passed[i] = values.get(arguments.get(i));
        }
        Expr instance = body.let(construct(builder, passed));
        // Also those that the constructor took, since it may have changed them on the way.
        for (int i = 0; i < members.size(); i++) {
            if (members.get(i).setter() != null) {
                body.run(members.get(i).write(builder, instance, values.get(i)));
            }
        }
        return finish(builder, instance);
    }

    /** As {@link #assemble}, without generated code. A member that is not {@code given} keeps its initial value. */
    public Object create(@Nullable Object[] values, boolean[] given) {
        for (int i = 0;
                isBlank() && constructed != null && i < declaredMembers().size();
                i++) {
            if (!given[i] && !constructed.arguments.contains(i)) {
                return constructed.create(values, given);
            }
        }
        List<@Nullable Object> passed = new ArrayList<>();
        for (int member : arguments) {
            passed.add(
                    given[member]
                            ? values[member]
                            : Array.get(Array.newInstance(members.get(member).carrier(), 1), 0));
        }
        try {
            Object instance = constructor.invokeWithArguments(passed);
            for (int i = 0; i < values.length; i++) {
                MethodHandle setter = members.get(i).setter();
                if (setter != null && given[i]) {
                    setter.invoke(instance, values[i]);
                }
            }
            return isBlank() ? habits.finishBlank(instance, notGiven(given)) : habits.finish(instance);
        } catch (RuntimeException | Error e) {
            throw e;
        } catch (Throwable e) {
            throw new IllegalArgumentException(e);
        }
    }

    private List<Field> notGiven(boolean[] given) {
        List<Field> missing = new ArrayList<>();
        for (int i = declaredMembers().size(); i < members.size(); i++) {
            if (!given[i]) {
                missing.add(requireNonNull(members.get(i).field()));
            }
        }
        return missing;
    }
}
