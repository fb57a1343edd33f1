package dev.headrace.serializers.bytecode;

import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.Type;
import org.jspecify.annotations.Nullable;

/**
 * The instructions of a user's method. Where a loader does not give out class files, its classes seem to have no methods.
 *
 * @param owner the class that declares it
 */
public record Code(Class<?> owner, String name, String descriptor, List<Instruction> instructions) {
    private static final PerClass<List<Code>> BY_CLASS = new PerClass<>() {
        @Override
        protected List<Code> compute(Class<?> type) {
            return read(type);
        }
    };

    /** The methods and constructors that a class declares; none for a class of the JDK. */
    public static List<Code> of(Class<?> type) {
        return type.getClassLoader() == null ? List.of() : BY_CLASS.get(type);
    }

    public static @Nullable Code of(Constructor<?> constructor) {
        return find(constructor.getDeclaringClass(), "<init>", Type.getConstructorDescriptor(constructor));
    }

    /** The method that the class declares or inherits. */
    public static @Nullable Code find(Class<?> type, String name, String descriptor) {
        for (Class<?> part = type; part != null; part = name.equals("<init>") ? null : part.getSuperclass()) {
            for (Code code : of(part)) {
                if (code.name.equals(name) && code.descriptor.equals(descriptor)) {
                    return code;
                }
            }
        }
        return null;
    }

    /** What the call runs on an instance of {@code type}, if it names that class or one of its ancestors. */
    public static @Nullable Code calledBy(Instruction call, Class<?> type) {
        Class<?> named = call.isCall() ? call.ownerAmong(type) : null;
        boolean virtual = call.opcode() == Opcodes.INVOKEVIRTUAL;
        return named == null ? null : find(virtual ? type : named, call.name(), call.descriptor());
    }

    /** This method, and those of {@code type} and its ancestors that it leads to. */
    public List<Code> withCallees(Class<?> type) {
        List<Code> reached = new ArrayList<>(List.of(this));
        Set<Code> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        seen.add(this);
        for (int next = 0; next < reached.size(); next++) {
            for (Instruction instruction : reached.get(next).instructions) {
                Code callee = calledBy(instruction, type);
                if (callee != null && seen.add(callee)) {
                    reached.add(callee);
                }
            }
        }
        return reached;
    }

    /** The fields of {@code type} on which this method itself uses the opcode. */
    public Set<Field> fields(int opcode, Class<?> type) {
        Set<Field> fields = new LinkedHashSet<>();
        for (Instruction instruction : instructions) {
            Field field = instruction.opcode() == opcode ? instruction.fieldAmong(type) : null;
            if (field != null) {
                fields.add(field);
            }
        }
        return fields;
    }

    /** The slot of each parameter of an instance method. */
    public int[] parameterSlots() {
        Type[] parameters = Type.getArgumentTypes(descriptor);
        int[] slots = new int[parameters.length];
        for (int i = 0; i < slots.length; i++) {
            slots[i] = i == 0 ? 1 : slots[i - 1] + parameters[i - 1].getSize();
        }
        return slots;
    }

    private static List<Code> read(Class<?> type) {
        List<Code> methods = new ArrayList<>();
        ClassFiles.visit(
                type,
                (name, descriptor) -> new InstructionReader(
                        instructions -> methods.add(new Code(type, name, descriptor, instructions))));
        return List.copyOf(methods);
    }
}
