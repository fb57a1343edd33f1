package dev.headrace.serializers.copies;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.Modifier;
import java.util.HashMap;
import java.util.Map;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.ClassWriter;
import net.bytebuddy.jar.asm.Handle;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.Type;
import net.bytebuddy.utility.OpenedClassReader;
import org.jspecify.annotations.Nullable;

/**
 * Writes the class file of a template's copy: a subclass that repeats the template's methods, so that each has a profile of
 * its own. Fields, static state and the constructor's code stay the template's. So does a method that cannot mean the same in
 * a subclass, or would keep it loaded for ever: one that is synchronized, has a lambda, calls {@code super}, or meets other instances of the
 * template.
 */
public class Copier {
    /** The internal names of the two classes. */
    protected final String template;

    protected final String copy;
    protected final ClassWriter target;
    private final ClassReader source;
    // By name and descriptor, with their access flags.
    private final Map<String, Integer> repeated = new HashMap<>();

    public Copier(Class<?> type) {
        if (Modifier.isFinal(type.getModifiers()) || type.getDeclaredConstructors().length != 1) {
            throw new IllegalArgumentException(
                    type.getName() + " cannot be copied: it must not be final, and must have exactly one constructor.");
        }
        template = Type.getInternalName(type);
        copy = template + "$Copy";
        try (InputStream bytes = type.getResourceAsStream("/" + template + ".class")) {
            if (bytes == null) {
                throw new IllegalArgumentException(type.getName() + " cannot be copied: it has no class file.");
            }
            source = OpenedClassReader.of(bytes.readAllBytes(), true);
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot read the class " + type.getName() + ".", e);
        }
        target = new ClassWriter(ClassWriter.COMPUTE_FRAMES) {
            @Override
            protected ClassLoader getClassLoader() {
                return type.getClassLoader();
            }

            @Override
            protected String getCommonSuperClass(String first, String second) {
                return super.getCommonSuperClass(
                        first.equals(copy) ? template : first, second.equals(copy) ? template : second);
            }
        };
    }

    final byte[] write() {
        target.visit(Opcodes.V17, Opcodes.ACC_FINAL | Opcodes.ACC_SUPER, copy, null, template, null);
        readMethods(this::survey);
        readMethods((access, name, descriptor) -> repeated.containsKey(name + descriptor)
                ? redirected(target.visitMethod(accessInCopy(access), name, descriptor, null, null))
                : null);
        addMethods();
        return target.toByteArray();
    }

    /** Lets a subclass change the code of each repeated method on its way to {@code method}. */
    protected MethodVisitor tuned(MethodVisitor method) {
        return method;
    }

    protected void addMethods() {}

    /** Writes a repeated method's instructions to {@code code}, and answers false if there is no such method. */
    protected final boolean writeBody(String signature, MethodVisitor code) {
        if (!repeated.containsKey(signature)) {
            return false;
        }
        readMethods((access, name, descriptor) -> signature.equals(name + descriptor) ? redirected(code) : null);
        return true;
    }

    private @Nullable MethodVisitor survey(int access, String name, String descriptor) {
        if (name.equals("<init>")) {
            writeConstructor(descriptor);
        }
        if (name.startsWith("<")
                || name.startsWith("lambda$")
                || (access & (Opcodes.ACC_NATIVE | Opcodes.ACC_SYNCHRONIZED)) != 0
                || mentionsTemplate(descriptor)) {
            return null;
        }
        String signature = name + descriptor;
        repeated.put(signature, access);
        return new MethodVisitor(OpenedClassReader.ASM_API) {
            @Override
            public void visitMethodInsn(int opcode, String owner, String called, String type, boolean isInterface) {
                shareIf((opcode == Opcodes.INVOKESPECIAL && !called.equals("<init>"))
                        || mentionsTemplate(type.substring(type.indexOf(')'))));
            }

            @Override
            public void visitFieldInsn(int opcode, String owner, String field, String type) {
                shareIf(mentionsTemplate(type));
            }

            @Override
            public void visitTypeInsn(int opcode, String type) {
                shareIf(opcode != Opcodes.NEW && (type.equals(template) || mentionsTemplate(type)));
            }

            @Override
            public void visitInvokeDynamicInsn(String called, String type, Handle bootstrap, Object... arguments) {
                shareIf(!bootstrap.getOwner().equals("java/lang/invoke/StringConcatFactory"));
            }

            private void shareIf(boolean condition) {
                if (condition) {
                    repeated.remove(signature);
                }
            }
        };
    }

    private boolean mentionsTemplate(String descriptor) {
        return descriptor.contains("L" + template + ";");
    }

    private void writeConstructor(String descriptor) {
        MethodVisitor code = target.visitMethod(Opcodes.ACC_PUBLIC, "<init>", descriptor, null, null);
        code.visitVarInsn(Opcodes.ALOAD, 0);
        int slot = 1;
        for (Type parameter : Type.getArgumentTypes(descriptor)) {
            code.visitVarInsn(parameter.getOpcode(Opcodes.ILOAD), slot);
            slot += parameter.getSize();
        }
        code.visitMethodInsn(Opcodes.INVOKESPECIAL, template, "<init>", descriptor, false);
        code.visitInsn(Opcodes.RETURN);
        code.visitMaxs(0, 0);
    }

    /** What cannot be overridden becomes private, and only the copy's own code calls it. */
    private static int accessInCopy(int access) {
        return isOverridden(access)
                ? access
                : (access & ~(Opcodes.ACC_PUBLIC | Opcodes.ACC_PROTECTED)) | Opcodes.ACC_PRIVATE;
    }

    private static boolean isOverridden(int access) {
        return (access & (Opcodes.ACC_PRIVATE | Opcodes.ACC_STATIC | Opcodes.ACC_FINAL)) == 0;
    }

    /** Has the code call the copy's methods and make the copy's instances. */
    private MethodVisitor redirected(MethodVisitor method) {
        return new MethodVisitor(OpenedClassReader.ASM_API, tuned(method)) {
            @Override
            public void visitMethodInsn(int opcode, String owner, String name, String type, boolean isInterface) {
                boolean own = owner.equals(template) && (name.equals("<init>") || repeated.containsKey(name + type));
                super.visitMethodInsn(opcode, own ? copy : owner, name, type, isInterface);
            }

            @Override
            public void visitTypeInsn(int opcode, String type) {
                super.visitTypeInsn(opcode, type.equals(template) ? copy : type);
            }
        };
    }

    private void readMethods(MethodReader reader) {
        source.accept(
                new ClassVisitor(OpenedClassReader.ASM_API) {
                    @Override
                    public @Nullable MethodVisitor visitMethod(
                            int access,
                            String name,
                            String descriptor,
                            @Nullable String signature,
                            String @Nullable [] exceptions) {
                        return reader.read(access, name, descriptor);
                    }
                },
                ClassReader.SKIP_FRAMES | ClassReader.SKIP_DEBUG);
    }

    private interface MethodReader {
        @Nullable
        MethodVisitor read(int access, String name, String descriptor);
    }
}
