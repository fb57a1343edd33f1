package dev.headrace.datastream.spi.graph;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Set;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.Handle;
import net.bytebuddy.jar.asm.Label;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.utility.OpenedClassReader;
import org.jspecify.annotations.Nullable;

/**
 * Spells out the instructions of a lambda or an anonymous class, without the names that a compiler numbers by their place
 * in the source.
 */
final class MethodDigest extends MethodVisitor {
    private final StringBuilder text = new StringBuilder();
    private final Deque<String> pendingLambdas = new ArrayDeque<>();
    private final Set<String> seenLambdas = new HashSet<>();

    private MethodDigest() {
        super(OpenedClassReader.ASM_API);
    }

    /** Of one method and the lambdas in it, or of all if {@code method} is null. Empty where the code cannot be had. */
    static String of(Class<?> type, @Nullable String method) {
        try (InputStream code = type.getResourceAsStream("/" + type.getName().replace('.', '/') + ".class")) {
            return code == null ? "" : new MethodDigest().read(OpenedClassReader.of(code.readAllBytes(), true), method);
        } catch (IOException e) {
            return "";
        }
    }

    private String read(ClassReader code, @Nullable String method) {
        readMethod(code, method);
        while (method != null && !pendingLambdas.isEmpty()) {
            readMethod(code, pendingLambdas.remove());
        }
        return text.toString();
    }

    private void readMethod(ClassReader code, @Nullable String wanted) {
        code.accept(
                new ClassVisitor(api) {
                    @Override
                    public @Nullable MethodVisitor visitMethod(
                            int access,
                            String name,
                            String descriptor,
                            @Nullable String signature,
                            String @Nullable [] exceptions) {
                        return wanted == null || wanted.equals(name) ? MethodDigest.this : null;
                    }
                },
                ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
    }

    /** Whether a compiler has made up this name of a method. */
    static boolean isMadeUp(String method) {
        return method.contains("$");
    }

    private void add(int opcode, Object operand) {
        text.append(opcode).append(' ').append(operand).append(';');
    }

    @Override
    public void visitInsn(int opcode) {
        add(opcode, "");
    }

    @Override
    public void visitIntInsn(int opcode, int operand) {
        add(opcode, operand);
    }

    @Override
    public void visitVarInsn(int opcode, int variable) {
        add(opcode, variable);
    }

    @Override
    public void visitJumpInsn(int opcode, Label target) {
        add(opcode, "");
    }

    @Override
    public void visitLdcInsn(Object constant) {
        add(0, constant);
    }

    @Override
    public void visitTypeInsn(int opcode, String type) {
        add(opcode, type.replaceAll("\\$\\d+", ""));
    }

    @Override
    public void visitFieldInsn(int opcode, String owner, String name, String descriptor) {
        add(opcode, name);
    }

    @Override
    public void visitMethodInsn(int opcode, String owner, String name, String descriptor, boolean isInterface) {
        add(opcode, isMadeUp(name) ? "" : name);
    }

    @Override
    public void visitInvokeDynamicInsn(String name, String descriptor, Handle bootstrap, Object... arguments) {
        for (Object argument : arguments) {
            if (!(argument instanceof Handle target && isMadeUp(target.getName()))) {
                add(0, argument);
            } else if (seenLambdas.add(target.getName())) {
                pendingLambdas.add(target.getName());
            }
        }
    }
}
