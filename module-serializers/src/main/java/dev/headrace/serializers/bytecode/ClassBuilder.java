package dev.headrace.serializers.bytecode;

import dev.headrace.serializers.copies.ClassCopies;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Consumer;
import net.bytebuddy.jar.asm.ClassWriter;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.Type;

/**
 * Builds one hidden subclass with ByteBuddy's class writer.
 *
 * <p>It reaches a user's class through constant method handles, which the JIT inlines like plain field accesses, so it
 * works whatever the loader, module or visibility of that class. Where plain instructions are allowed it uses those, since
 * a handle takes far longer to link and to compile.
 */
public final class ClassBuilder {
    /** The system property that names a folder for copies of the generated class files. */
    private static final String DUMP_PROPERTY = "headrace.serializers.dump";

    private final MethodHandles.Lookup lookup;
    private final Class<?> superclass;
    private final String name;
    private final ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_FRAMES);
    private final List<Object> constants = new ArrayList<>();
    private final List<Class<?>> constantTypes = new ArrayList<>();
    private final IdentityHashMap<Object, Expr> fieldByConstant = new IdentityHashMap<>();
    private int helpers;

    /** A subclass of {@code superclass}, in the package of {@code lookup}, named after {@code subject} in profiles. */
    public ClassBuilder(MethodHandles.Lookup lookup, Class<?> superclass, Class<?> subject) {
        this.lookup = lookup;
        this.superclass = superclass;
        this.name = String.join(
                "$",
                Type.getInternalName(superclass),
                subject.getSimpleName().replace('/', '_').replace("[]", "Array"));
        writer.visit(
                Opcodes.V17, Opcodes.ACC_FINAL | Opcodes.ACC_SUPER, name, null, Type.getInternalName(superclass), null);
    }

    /** {@code value} as a static final field, which the JIT treats as a constant. */
    public <T> Expr constant(Class<T> type, T value) {
        Expr known = fieldByConstant.get(value);
        if (known == null) {
            String field = fieldName(constants.size());
            constants.add(value);
            constantTypes.add(type);
            known = new Expr(
                    type, code -> code.visitFieldInsn(Opcodes.GETSTATIC, name, field, Type.getDescriptor(type)));
            fieldByConstant.put(value, known);
        }
        return known;
    }

    private static String fieldName(int index) {
        return "constant" + index;
    }

    /** Calls a handle whose references have been erased to {@code Object}. */
    public Expr invoke(MethodHandle handle, Expr... arguments) {
        return constant(MethodHandle.class, handle)
                .call("invokeExact", handle.type().returnType(), arguments);
    }

    /** Whether the class may use the field or constructor without a handle. */
    public boolean canName(java.lang.reflect.Member member) {
        boolean allowed = Modifier.isPublic(member.getModifiers()) && canName(member.getDeclaringClass());
        for (Class<?> type : member instanceof Field field
                ? new Class<?>[] {field.getType()}
                : ((Constructor<?>) member).getParameterTypes()) {
            allowed &= canName(type);
        }
        return allowed;
    }

    private boolean canName(Class<?> type) {
        if (type.isArray()) {
            return canName(type.componentType());
        }
        Module own = superclass.getModule();
        return type.isPrimitive()
                || (Modifier.isPublic(type.getModifiers())
                        && !type.isHidden()
                        && (type.getClassLoader() == null || type.getClassLoader() == superclass.getClassLoader())
                        && own.canRead(type.getModule())
                        && type.getModule().isExported(type.getPackageName(), own));
    }

    /** Adds a public instance method. */
    public void method(String methodName, MethodType signature, Consumer<Body> statements) {
        MethodVisitor code =
                writer.visitMethod(Opcodes.ACC_PUBLIC, methodName, signature.toMethodDescriptorString(), null, null);
        statements.accept(new Body(code, superclass, signature.parameterList()));
        end(code);
    }

    /** Adds a method that takes values like {@code arguments} and returns nothing, and gives the call to it. */
    public Expr helper(List<Expr> arguments, Consumer<Body> statements) {
        String helper = "part" + helpers++;
        List<Class<?>> types = new ArrayList<>();
        arguments.forEach(argument -> types.add(argument.type()));
        MethodType signature = MethodType.methodType(void.class, types);
        method(helper, signature, body -> {
            statements.accept(body);
            body.returns();
        });
        return new Expr(void.class, code -> {
            code.visitVarInsn(Opcodes.ALOAD, 0);
            arguments.forEach(argument -> argument.emit(code));
            code.visitMethodInsn(Opcodes.INVOKEVIRTUAL, name, helper, signature.toMethodDescriptorString(), false);
        });
    }

    /** Defines the class and calls the one constructor of its superclass. */
    public Object instantiate(Object... arguments) {
        addConstructor(superclass.getDeclaredConstructors()[0]);
        addConstants();
        byte[] classFile = writer.toByteArray();
        dump(classFile);
        try {
            Class<?> generated = lookup.defineHiddenClassWithClassData(classFile, List.copyOf(constants), true)
                    .lookupClass();
            Constructor<?> constructor = generated.getDeclaredConstructors()[0];
            constructor.setAccessible(true);
            return ClassCopies.instantiate(constructor, arguments);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException("Cannot define " + name + ".", e);
        }
    }

    private void dump(byte[] classFile) {
        String folder = System.getProperty(DUMP_PROPERTY);
        if (folder == null) {
            return;
        }
        try {
            String prefix = name.substring(name.lastIndexOf('/') + 1) + "-";
            Files.write(Files.createTempFile(Files.createDirectories(Path.of(folder)), prefix, ".class"), classFile);
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot write to " + folder + ", which " + DUMP_PROPERTY + " names.", e);
        }
    }

    private void addConstructor(Constructor<?> inherited) {
        String descriptor = Type.getConstructorDescriptor(inherited);
        MethodVisitor code = writer.visitMethod(0, "<init>", descriptor, null, null);
        Body body = new Body(code, superclass, List.of(inherited.getParameterTypes()));
        body.self().emit(code);
        for (int i = 0; i < inherited.getParameterCount(); i++) {
            body.parameter(i).emit(code);
        }
        code.visitMethodInsn(Opcodes.INVOKESPECIAL, Type.getInternalName(superclass), "<init>", descriptor, false);
        body.returns();
        end(code);
    }

    private void addConstants() {
        MethodVisitor code = writer.visitMethod(Opcodes.ACC_STATIC, "<clinit>", "()V", null, null);
        Expr classData = Expr.callStatic(
                MethodHandles.class,
                "classData",
                Object.class,
                Expr.callStatic(MethodHandles.class, "lookup", MethodHandles.Lookup.class),
                new Expr(String.class, target -> target.visitLdcInsn("_")),
                new Expr(Class.class, target -> target.visitLdcInsn(Type.getType(List.class))));
        Body body = new Body(code, superclass, List.of());
        Expr values = body.let(classData.cast(List.class));
        for (int i = 0; i < constants.size(); i++) {
            String descriptor = Type.getDescriptor(constantTypes.get(i));
            writer.visitField(
                    Opcodes.ACC_PRIVATE | Opcodes.ACC_STATIC | Opcodes.ACC_FINAL, fieldName(i), descriptor, null, null);
            values.call("get", Object.class, Expr.of(i))
                    .cast(constantTypes.get(i))
                    .emit(code);
            code.visitFieldInsn(Opcodes.PUTSTATIC, name, fieldName(i), descriptor);
        }
        body.returns();
        end(code);
    }

    private static void end(MethodVisitor code) {
        code.visitMaxs(0, 0);
        code.visitEnd();
    }
}
