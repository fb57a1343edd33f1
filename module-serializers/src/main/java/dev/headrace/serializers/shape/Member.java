package dev.headrace.serializers.shape;

import static java.util.Objects.requireNonNull;

import dev.headrace.serializers.bytecode.ClassBuilder;
import dev.headrace.serializers.bytecode.Expr;
import dev.headrace.types.TypeInformation;
import java.lang.invoke.MethodHandle;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import org.jspecify.annotations.Nullable;

/**
 * One field of a {@link Shape}. The handles take and return {@code Object} for every reference.
 *
 * @param setter null where the field is only passed to the constructor
 * @param field null for a member of a row or box
 */
public record Member(
        String name,
        TypeInformation<?> type,
        MethodHandle getter,
        @Nullable MethodHandle setter,
        @Nullable Field field) {
    /** The field's primitive type, or {@code Object}. */
    public Class<?> carrier() {
        return getter.type().returnType();
    }

    public Expr read(ClassBuilder builder, Expr owner) {
        return field != null && builder.canName(field) ? owner.get(field) : builder.invoke(getter, owner);
    }

    /** The member must have a setter. */
    public Expr write(ClassBuilder builder, Expr owner, Expr value) {
        return field != null && !Modifier.isFinal(field.getModifiers()) && builder.canName(field)
                ? owner.set(field, value)
                : builder.invoke(requireNonNull(setter), owner, value);
    }
}
