package dev.headrace.serializers.habits;

import dev.headrace.serializers.bytecode.Instruction;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.util.List;
import java.util.function.Supplier;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.Type;
import org.jspecify.annotations.Nullable;

/** Repeats a field's initializer without its constructor, where it is a constant, a static field or a plain {@code new}. */
final class Initializers {
    private Initializers() {}

    static @Nullable Supplier<@Nullable Object> of(Field field, List<Instruction> code) {
        Instruction first = code.isEmpty() ? null : code.get(0);
        if (first == null) {
            return null;
        }
        if (code.size() == 1 && first.isConstant()) {
            Object constant = narrowed(first.constant(), field.getType());
            return () -> constant;
        }
        boolean isStatic = code.size() == 1 && first.opcode() == Opcodes.GETSTATIC;
        boolean isNew = code.size() == 3
                && first.opcode() == Opcodes.NEW
                && code.get(2).descriptor().equals("()V");
        if (!isStatic && !isNew) {
            return null;
        }
        try {
            Class<?> owner = Class.forName(
                    Type.getObjectType(first.owner()).getClassName(),
                    false,
                    field.getDeclaringClass().getClassLoader());
            if (isStatic) {
                Field source = owner.getDeclaredField(first.name());
                return source.trySetAccessible() ? () -> Reflection.get(source, null) : null;
            }
            Constructor<?> constructor = owner.getDeclaredConstructor();
            return constructor.trySetAccessible() ? () -> Reflection.call(constructor, null) : null;
        } catch (ReflectiveOperationException e) {
            return null;
        }
    }

    /** Bytecode has only ints for the smaller primitives. */
    private static @Nullable Object narrowed(@Nullable Object constant, Class<?> type) {
        if (!(constant instanceof Integer number)) {
            return constant;
        }
        return switch (type.getName()) {
            case "boolean" -> number != 0;
            case "byte" -> number.byteValue();
            case "short" -> number.shortValue();
            case "char" -> (char) number.intValue();
            default -> number;
        };
    }
}
