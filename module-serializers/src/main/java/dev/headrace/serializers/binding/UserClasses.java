package dev.headrace.serializers.binding;

import dev.headrace.serializers.bytecode.ClassFiles;
import dev.headrace.serializers.bytecode.Code;
import dev.headrace.serializers.bytecode.Instruction;
import dev.headrace.serializers.shape.Shape;
import dev.headrace.serializers.shape.Shapes;
import dev.headrace.types.PojoTypeInfo;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.Type;
import org.jspecify.annotations.Nullable;

/** What a library that binds users' classes needs of them, and cannot get by reflection. */
public final class UserClasses {
    private UserClasses() {}

    /** Lets another module reach what the user has opened to this one, so that one {@code opens} line serves both. */
    public static void share(Class<?> type, Module other) {
        for (Class<?> part = type; part != null; part = part.getSuperclass()) {
            if (part.getModule().isOpen(part.getPackageName(), UserClasses.class.getModule())) {
                part.getModule().addOpens(part.getPackageName(), other);
            }
        }
    }

    /** The names of the fields that the type's constructor takes, in the order of its parameters. */
    public static List<String> takenByConstructor(PojoTypeInfo<?> type) {
        Shape whole = Shapes.of(type);
        Shape shape = whole.constructed() == null ? whole : whole.constructed();
        return shape.arguments().stream()
                .map(member -> shape.members().get(member).name())
                .toList();
    }

    /** The field that a getter ends by returning as it is, or null. */
    public static @Nullable Field returnedBy(Method getter) {
        Code code = Code.find(getter.getDeclaringClass(), getter.getName(), Type.getMethodDescriptor(getter));
        List<Instruction> all = code == null ? List.of() : code.instructions();
        int load = all.size() - 2;
        return load > 0 && all.get(load - 1).isThis() && all.get(load).opcode() == Opcodes.GETFIELD
                ? all.get(load).fieldAmong(getter.getDeclaringClass())
                : null;
    }

    /** The names of the fields to which the constructor gives a value, be it zero or null. */
    public static Set<String> initializedBy(Constructor<?> constructor) {
        Set<String> fields = new HashSet<>();
        MethodVisitor assignments = new MethodVisitor(Opcodes.ASM9) {
            @Override
            public void visitFieldInsn(int opcode, String owner, String name, String descriptor) {
                if (opcode == Opcodes.PUTFIELD) {
                    fields.add(name);
                }
            }
        };
        String descriptor = Type.getConstructorDescriptor(constructor);
        for (Class<?> part = constructor.getDeclaringClass(); part != Object.class; part = part.getSuperclass()) {
            ClassFiles.visit(part, "<init>", descriptor, assignments);
            descriptor = "()V";
        }
        return fields;
    }
}
