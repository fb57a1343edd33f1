package dev.headrace.serializers.habits;

import static java.util.Objects.requireNonNull;

import dev.headrace.serializers.bytecode.Code;
import dev.headrace.serializers.bytecode.Instruction;
import dev.headrace.types.InvalidTypesException;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectStreamException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.Type;
import org.jspecify.annotations.Nullable;

/** The methods by which a {@link Serializable} class takes part in its own writing and reading. */
public final class SerialHooks {
    private static final int LONGEST_NESTED_LIST = 32;

    private final Class<?> type;
    private final @Nullable Field scalaTail;
    private final @Nullable Method writeReplace;
    private final @Nullable Method readResolve;
    private final List<Method> readObjects = new ArrayList<>();

    private SerialHooks(Class<?> type, boolean hasTransient) {
        this.type = type;
        scalaTail = type.getName().equals("scala.collection.immutable.$colon$colon")
                ? Reflection.instanceFields(type).stream()
                        .filter(field -> field.getType() == type.getSuperclass())
                        .findFirst()
                        .orElse(null)
                : null;
        writeReplace = inherited(type, "writeReplace");
        readResolve = inherited(type, "readResolve");
        for (Class<?> part = type; hasTransient && !Reflection.isInJdk(part); part = part.getSuperclass()) {
            Method readObject = Reflection.method(part, "readObject", ObjectInputStream.class);
            if (readObject != null && onlyDerives(part)) {
                readObjects.add(0, readObject);
            }
        }
    }

    static @Nullable SerialHooks of(Class<?> type, boolean hasTransient) {
        SerialHooks hooks = new SerialHooks(type, hasTransient);
        return hooks.replaces() || hooks.finishes() ? hooks : null;
    }

    private static @Nullable Method inherited(Class<?> type, String name) {
        for (Class<?> part = type; part != null && !Reflection.isInJdk(part); part = part.getSuperclass()) {
            Method method = Reflection.method(part, name);
            if (method != null) {
                int modifiers = method.getModifiers();
                boolean applies = (part == type || !Modifier.isPrivate(modifiers))
                        && !Modifier.isStatic(modifiers)
                        && method.getReturnType() == Object.class;
                return applies ? method : null;
            }
        }
        return null;
    }

    /** Whether {@code readObject} takes the default fields and nothing else from the stream, and sets none before. */
    private static boolean onlyDerives(Class<?> owner) {
        Code code = Code.find(owner, "readObject", "(Ljava/io/ObjectInputStream;)V");
        List<Instruction> instructions = code == null ? List.of() : code.instructions();
        boolean read = false;
        for (int i = 0; i < instructions.size(); i++) {
            Instruction instruction = instructions.get(i);
            Field set = instruction.opcode() == Opcodes.PUTFIELD ? instruction.fieldAmong(owner) : null;
            if (instruction.isLoad() && instruction.number() == 1) {
                read = instructions.get(i + 1).name().equals("defaultReadObject");
                if (!read) {
                    return false;
                }
            } else if (!read && set != null && !Reflection.isTransient(set)) {
                return false;
            }
        }
        return read;
    }

    boolean replaces() {
        return writeReplace != null;
    }

    boolean finishes() {
        return readResolve != null || !readObjects.isEmpty();
    }

    /** What {@code writeReplace} gives, if reading that leads back to a value that fits where this one did. */
    @Nullable
    Object standInFor(Object value) {
        if (isPlainScalaSequence(value)) {
            return null;
        }
        Object standIn;
        try {
            standIn = writeReplace == null ? null : Reflection.call(writeReplace, value);
        } catch (InvalidTypesException e) {
            if (e.getCause() instanceof ObjectStreamException) {
                // The class only refuses Java's serialization.
                return null;
            }
            throw e;
        }
        if (standIn == null || standIn.getClass() == type) {
            return null;
        }
        return Habits.of(standIn.getClass()).resolves() || isSecondImplementation(standIn) ? standIn : null;
    }

    /** Their fields say all, and their stand-in takes Java serialization, which is hundreds of times slower. */
    private boolean isPlainScalaSequence(Object value) {
        if (scalaTail == null) {
            return type.getName().startsWith("scala.collection.immutable.Vector");
        }
        // Each cell of a list is a level of nesting.
        Object cell = value;
        for (int length = 0; length < LONGEST_NESTED_LIST && type.isInstance(cell); length++) {
            cell = Reflection.get(scalaTail, cell);
        }
        return !type.isInstance(cell);
    }

    private boolean isSecondImplementation(Object standIn) {
        return !Modifier.isPublic(type.getModifiers())
                && Arrays.stream(type.getInterfaces())
                        .anyMatch(shared -> !Reflection.isInJdk(shared) && shared.isInstance(standIn));
    }

    boolean resolves() {
        return readResolve != null;
    }

    /** The classes that the {@code writeReplace} of a class makes, or gets from a call. */
    public static List<Class<?>> standInClasses(Class<?> type) {
        Code code = Code.find(type, "writeReplace", "()Ljava/lang/Object;");
        List<Class<?>> classes = new ArrayList<>();
        for (Instruction instruction : code == null ? List.<Instruction>of() : code.instructions()) {
            Type made = instruction.opcode() == Opcodes.NEW
                    ? Type.getObjectType(instruction.owner())
                    : instruction.isCall() ? Type.getReturnType(instruction.descriptor()) : Type.VOID_TYPE;
            try {
                Class<?> named = made.getSort() == Type.OBJECT
                        ? Class.forName(made.getClassName(), false, type.getClassLoader())
                        : Object.class;
                if (!Reflection.isInJdk(named)) {
                    classes.add(named);
                }
            } catch (ClassNotFoundException e) {
                // Then nothing can make it either.
            }
        }
        return classes;
    }

    Object finish(Object instance) {
        for (Method readObject : readObjects) {
            Reflection.call(readObject, instance, FieldsAreRead.create());
        }
        return readResolve == null ? instance : requireNonNull(Reflection.call(readResolve, instance));
    }

    /** The stream for a {@code readObject} whose default fields have been set already. */
    private static final class FieldsAreRead extends ObjectInputStream {
        private FieldsAreRead() throws IOException {}

        static ObjectInputStream create() {
            try {
                return new FieldsAreRead();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        @Override
        public void defaultReadObject() {}
    }
}
