package dev.headrace.serializers.bytecode;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.function.BiFunction;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.utility.OpenedClassReader;
import org.jspecify.annotations.Nullable;

/** Reads the code of users' methods. */
public final class ClassFiles {
    private ClassFiles() {}

    /** Shows a method to the visitor. Returns false if there is none, or its loader does not give out class files. */
    public static boolean visit(Class<?> owner, String name, String descriptor, MethodVisitor visitor) {
        boolean[] found = {false};
        visit(owner, new BiFunction<>() {
            @Override
            public @Nullable MethodVisitor apply(String method, String type) {
                boolean wanted = method.equals(name) && type.equals(descriptor);
                found[0] |= wanted;
                return wanted ? visitor : null;
            }
        });
        return found[0];
    }

    /** Shows each method to the visitor that is given for its name and descriptor. */
    static void visit(Class<?> owner, BiFunction<String, String, @Nullable MethodVisitor> visitors) {
        try (InputStream bytes = owner.getResourceAsStream("/" + owner.getName().replace('.', '/') + ".class")) {
            if (bytes != null) {
                OpenedClassReader.of(bytes.readAllBytes(), true)
                        .accept(
                                new ClassVisitor(Opcodes.ASM9) {
                                    @Override
                                    public @Nullable MethodVisitor visitMethod(
                                            int access, String method, String type, String signature, String[] thrown) {
                                        return visitors.apply(method, type);
                                    }
                                },
                                ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
            }
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot read the class file of " + owner.getName() + ".", e);
        }
    }
}
