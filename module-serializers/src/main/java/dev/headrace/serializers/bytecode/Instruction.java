package dev.headrace.serializers.bytecode;

import java.lang.reflect.Field;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.Type;
import org.jspecify.annotations.Nullable;

/**
 * One instruction of a user's method.
 *
 * @param number the variable's slot, the position that a jump leads to, or an array's dimensions
 * @param owner the internal name of the class that it names, or empty
 * @param constant what it pushes, or for {@code invokedynamic} the list of its static arguments
 */
public record Instruction(
        int opcode,
        int number,
        String owner,
        String name,
        String descriptor,
        @Nullable Object constant) {
    public boolean isLoad() {
        return opcode >= Opcodes.ILOAD && opcode <= Opcodes.ALOAD;
    }

    public boolean isStore() {
        return opcode >= Opcodes.ISTORE && opcode <= Opcodes.ASTORE;
    }

    public boolean isThis() {
        return opcode == Opcodes.ALOAD && number == 0;
    }

    public boolean isConstant() {
        return opcode >= Opcodes.ACONST_NULL && opcode <= Opcodes.LDC && !(constant instanceof Type);
    }

    public boolean isCall() {
        return opcode >= Opcodes.INVOKEVIRTUAL && opcode <= Opcodes.INVOKEINTERFACE;
    }

    public int argumentCount() {
        return Type.getArgumentTypes(descriptor).length;
    }

    public boolean returnsNothing() {
        return descriptor.endsWith(")V");
    }

    public boolean isJump() {
        return (opcode >= Opcodes.IFEQ && opcode <= Opcodes.GOTO)
                || opcode == Opcodes.IFNULL
                || opcode == Opcodes.IFNONNULL;
    }

    /** The slots by which the operand stack grows. */
    public int stackChange() {
        if (isCall() || opcode == Opcodes.INVOKEDYNAMIC) {
            int sizes = Type.getArgumentsAndReturnSizes(descriptor);
            boolean hasReceiver = opcode != Opcodes.INVOKESTATIC && opcode != Opcodes.INVOKEDYNAMIC;
            return (sizes & 3) - (sizes >> 2) + (hasReceiver ? 0 : 1);
        }
        return switch (opcode) {
            case Opcodes.GETSTATIC -> sizeOfField();
            case Opcodes.PUTSTATIC -> -sizeOfField();
            case Opcodes.GETFIELD -> sizeOfField() - 1;
            case Opcodes.PUTFIELD -> -sizeOfField() - 1;
            case Opcodes.LDC -> constant instanceof Long || constant instanceof Double ? 2 : 1;
            case Opcodes.MULTIANEWARRAY -> 1 - number;
            default -> StackChanges.of(opcode);
        };
    }

    private int sizeOfField() {
        return Type.getType(descriptor).getSize();
    }

    public boolean names(Class<?> type) {
        return owner.equals(Type.getInternalName(type));
    }

    /** The class that it names, if that is {@code type} or one of its ancestors short of the JDK's. */
    public @Nullable Class<?> ownerAmong(Class<?> type) {
        Class<?> part = type;
        while (part != null && part.getClassLoader() != null && !names(part)) {
            part = part.getSuperclass();
        }
        return part == null || part.getClassLoader() == null ? null : part;
    }

    /** The field that it names, if that belongs to {@code type} or one of those ancestors. */
    public @Nullable Field fieldAmong(Class<?> type) {
        boolean onField = opcode >= Opcodes.GETSTATIC && opcode <= Opcodes.PUTFIELD;
        for (Class<?> part = onField ? ownerAmong(type) : null; part != null; part = part.getSuperclass()) {
            for (Field field : part.getDeclaredFields()) {
                if (field.getName().equals(name)) {
                    return field;
                }
            }
        }
        return null;
    }
}
