package dev.headrace.serializers.keys;

import dev.headrace.serializers.builtin.ClassFinder;
import dev.headrace.serializers.bytecode.ClassFiles;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import net.bytebuddy.jar.asm.Handle;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.Type;
import org.jspecify.annotations.Nullable;

/**
 * Recognizes a {@code hashCode} that only combines the hashes of whole fields, as IDEs and Lombok write it. Equal values
 * then agree in those fields, so another hash of the same fields is as valid as the class's own.
 */
final class HashCodeReader extends MethodVisitor {
    private static final Set<String> HASHING_CALLS = Set.of(
            "hash", "hashCode", "deepHashCode", "valueOf", "doubleToLongBits", "floatToIntBits", "ordinal", "name");
    private static final Set<Integer> COMBINING = Set.of(
            Opcodes.DUP,
            Opcodes.POP,
            Opcodes.AASTORE,
            Opcodes.IADD,
            Opcodes.IMUL,
            Opcodes.ISHL,
            Opcodes.IXOR,
            Opcodes.LXOR,
            Opcodes.LUSHR,
            Opcodes.L2I,
            Opcodes.I2L);

    private final Class<?> type;
    private final Set<String> visited = new HashSet<>();
    private final Set<Field> fields = new LinkedHashSet<>();
    private boolean plain = true;
    private boolean usesIdentity;
    private boolean ordered;

    private HashCodeReader(Class<?> type) {
        super(Opcodes.ASM9);
        this.type = type;
    }

    /** The fields that the class's {@code hashCode} combines, or null if it does anything else. */
    static @Nullable List<Field> plainlyHashedFields(Class<?> type) {
        HashCodeReader reader = new HashCodeReader(type);
        reader.follow(type, "hashCode", "()I");
        return reader.plain ? List.copyOf(reader.fields) : null;
    }

    /** As {@link #plainlyHashedFields}, but null too if the fields could trade values, as in a plain sum. */
    static @Nullable List<Field> fieldsHashedInOrder(Class<?> type) {
        HashCodeReader reader = new HashCodeReader(type);
        reader.follow(type, "hashCode", "()I");
        return reader.plain && (reader.ordered || reader.fields.size() < 2) ? List.copyOf(reader.fields) : null;
    }

    /** Whether the class's {@code hashCode} draws on what no field shows: a class, an enum constant or the instance itself. */
    static boolean usesIdentity(Class<?> type) {
        HashCodeReader reader = new HashCodeReader(type);
        reader.follow(type, "hashCode", "()I");
        return reader.usesIdentity;
    }

    private void follow(Class<?> from, String name, String descriptor) {
        Class<?> owner = from;
        while (owner.getClassLoader() != null && visited.add(owner.getName() + name + descriptor)) {
            if (ClassFiles.visit(owner, name, descriptor, this)) {
                return;
            }
            if (Arrays.stream(owner.getDeclaredMethods())
                    .anyMatch(method -> method.getName().equals(name) && method.getParameterCount() == 0)) {
                plain = false;
            }
            owner = owner.getSuperclass();
        }
        plain &= owner.getClassLoader() != null;
        usesIdentity |= owner == Object.class && name.equals("hashCode");
    }

    /** The class of that name among the type and its ancestors, short of those of the JDK. */
    private @Nullable Class<?> ancestor(String internalName) {
        Class<?> part = type;
        while (part.getClassLoader() != null && !Type.getInternalName(part).equals(internalName)) {
            part = part.getSuperclass();
        }
        return part.getClassLoader() == null ? null : part;
    }

    @Override
    public void visitFieldInsn(int opcode, String owner, String name, String descriptor) {
        usesIdentity |= opcode == Opcodes.GETSTATIC && isEnum(owner);
        for (Class<?> part = ancestor(owner); part != null && opcode == Opcodes.GETFIELD; part = part.getSuperclass()) {
            for (Field field : part.getDeclaredFields()) {
                if (field.getName().equals(name)) {
                    plain &= !Modifier.isTransient(field.getModifiers());
                    fields.add(field);
                    return;
                }
            }
        }
        plain = false;
    }

    @Override
    public void visitMethodInsn(int opcode, String owner, String name, String descriptor, boolean isInterface) {
        if (name.equals("getClass") || owner.equals("java/lang/Class")) {
            usesIdentity = true;
            return;
        }
        usesIdentity |= name.equals("identityHashCode")
                || (opcode == Opcodes.INVOKESPECIAL && owner.equals("java/lang/Object"));
        ordered |= name.equals("hash");
        Class<?> own = ancestor(owner);
        if (own != null && descriptor.startsWith("()")) {
            follow(opcode == Opcodes.INVOKESPECIAL ? own : type, name, descriptor);
        } else {
            plain &= opcode != Opcodes.INVOKESPECIAL
                    && HASHING_CALLS.contains(name)
                    && (opcode != Opcodes.INVOKESTATIC || owner.startsWith("java/"));
        }
    }

    private boolean isEnum(String internalName) {
        Class<?> named = new ClassFinder(type, null)
                .lookUp(Type.getObjectType(internalName).getClassName());
        return named != null && named.isEnum();
    }

    @Override
    public void visitLdcInsn(Object constant) {
        usesIdentity |= constant instanceof Type;
    }

    @Override
    public void visitInsn(int opcode) {
        ordered |= opcode == Opcodes.IMUL || opcode == Opcodes.ISHL;
        plain &= opcode <= Opcodes.DCONST_1
                || (opcode >= Opcodes.IRETURN && opcode <= Opcodes.ARETURN)
                || COMBINING.contains(opcode);
    }

    @Override
    public void visitInvokeDynamicInsn(String name, String descriptor, Handle bootstrap, Object... arguments) {
        plain = false;
    }
}
