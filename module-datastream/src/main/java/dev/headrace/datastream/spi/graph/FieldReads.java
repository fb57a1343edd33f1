package dev.headrace.datastream.spi.graph;

import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Field;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Set;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.utility.OpenedClassReader;
import org.jspecify.annotations.Nullable;

/** Looks through the code of a class, and of the classes inside it, for reads of one of its fields. */
final class FieldReads extends ClassVisitor {
    private final Field field;
    private final String owner;
    private final Set<String> seen = new HashSet<>();
    private final Deque<String> pending = new ArrayDeque<>();
    private boolean found;

    private FieldReads(Field field) {
        super(OpenedClassReader.ASM_API);
        this.field = field;
        owner = field.getDeclaringClass().getName().replace('.', '/');
        seen.add(owner);
        pending.add(owner);
    }

    /** True also where the code cannot be had. */
    static boolean mayRead(Field field) {
        FieldReads search = new FieldReads(field);
        while (!search.found && !search.pending.isEmpty()) {
            try (InputStream code =
                    field.getDeclaringClass().getResourceAsStream("/" + search.pending.remove() + ".class")) {
                if (code == null) {
                    return true;
                }
                OpenedClassReader.of(code.readAllBytes(), true).accept(search, 0);
            } catch (IOException e) {
                return true;
            }
        }
        return search.found;
    }

    @Override
    public void visitInnerClass(String name, @Nullable String outerName, @Nullable String innerName, int access) {
        if (name.startsWith(owner + "$") && seen.add(name)) {
            pending.add(name);
        }
    }

    @Override
    public MethodVisitor visitMethod(
            int access, String name, String descriptor, @Nullable String signature, String @Nullable [] exceptions) {
        return new MethodVisitor(api) {
            @Override
            public void visitFieldInsn(int opcode, String fieldOwner, String fieldName, String fieldType) {
                found |= opcode == Opcodes.GETFIELD && fieldOwner.equals(owner) && fieldName.equals(field.getName());
            }
        };
    }
}
