package dev.headrace.serializers.bytecode;

import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.util.function.Consumer;
import net.bytebuddy.jar.asm.Label;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.Type;
import org.jspecify.annotations.Nullable;

/** A typed expression in a generated method. Each use evaluates it again; {@link Body#let} evaluates it once. */
public final class Expr {
    private final Class<?> type;
    private final Consumer<MethodVisitor> instructions;

    Expr(Class<?> type, Consumer<MethodVisitor> instructions) {
        this.type = type;
        this.instructions = instructions;
    }

    public Class<?> type() {
        return type;
    }

    void emit(MethodVisitor code) {
        instructions.accept(code);
    }

    public static Expr of(int value) {
        return new Expr(int.class, code -> code.visitLdcInsn(value));
    }

    public static Expr of(boolean value) {
        return of(value ? 1 : 0).as(boolean.class);
    }

    /** Zero, false or null. */
    public static Expr zero(Class<?> type) {
        int opcode = switch (Type.getType(type).getSort()) {
            case Type.OBJECT, Type.ARRAY -> Opcodes.ACONST_NULL;
            case Type.LONG -> Opcodes.LCONST_0;
            case Type.FLOAT -> Opcodes.FCONST_0;
            case Type.DOUBLE -> Opcodes.DCONST_0;
            default -> Opcodes.ICONST_0;
        };
        return new Expr(type, code -> code.visitInsn(opcode));
    }

    /** Calls the static method whose parameter types are exactly those of the arguments. */
    public static Expr callStatic(Class<?> owner, String name, Class<?> result, Expr... arguments) {
        return invocation(null, owner, name, result, arguments);
    }

    /** Calls the method of this expression's type whose parameter types are exactly those of the arguments. */
    public Expr call(String name, Class<?> result, Expr... arguments) {
        return invocation(this, type, name, result, arguments);
    }

    private static Expr invocation(
            @Nullable Expr receiver, Class<?> owner, String name, Class<?> result, Expr[] arguments) {
        int opcode = receiver == null
                ? Opcodes.INVOKESTATIC
                : owner.isInterface() ? Opcodes.INVOKEINTERFACE : Opcodes.INVOKEVIRTUAL;
        return new Expr(result, code -> {
            if (receiver != null) {
                receiver.emit(code);
            }
            Type[] parameters = new Type[arguments.length];
            for (int i = 0; i < arguments.length; i++) {
                arguments[i].emit(code);
                parameters[i] = Type.getType(arguments[i].type);
            }
            code.visitMethodInsn(
                    opcode,
                    Type.getInternalName(owner),
                    name,
                    Type.getMethodDescriptor(Type.getType(result), parameters),
                    owner.isInterface());
        });
    }

    /** A new instance, as an {@code Object}. */
    public static Expr construct(Constructor<?> constructor, Expr... arguments) {
        String owner = Type.getInternalName(constructor.getDeclaringClass());
        return new Expr(Object.class, code -> {
            code.visitTypeInsn(Opcodes.NEW, owner);
            code.visitInsn(Opcodes.DUP);
            for (int i = 0; i < arguments.length; i++) {
                arguments[i].fitTo(constructor.getParameterTypes()[i]).emit(code);
            }
            code.visitMethodInsn(
                    Opcodes.INVOKESPECIAL, owner, "<init>", Type.getConstructorDescriptor(constructor), false);
        });
    }

    /** A field of this object, as a primitive or an {@code Object}. */
    public Expr get(Field field) {
        return new Expr(field.getType().isPrimitive() ? field.getType() : Object.class, code -> {
            cast(field.getDeclaringClass()).emit(code);
            access(code, Opcodes.GETFIELD, field);
        });
    }

    public Expr set(Field field, Expr value) {
        return new Expr(void.class, code -> {
            cast(field.getDeclaringClass()).emit(code);
            value.fitTo(field.getType()).emit(code);
            access(code, Opcodes.PUTFIELD, field);
        });
    }

    private static void access(MethodVisitor code, int opcode, Field field) {
        code.visitFieldInsn(
                opcode,
                Type.getInternalName(field.getDeclaringClass()),
                field.getName(),
                Type.getDescriptor(field.getType()));
    }

    private Expr fitTo(Class<?> wanted) {
        return wanted.isPrimitive() || wanted == Object.class ? this : cast(wanted);
    }

    /** A new {@code Object[]}. */
    public static Expr newArray(int length) {
        return new Expr(Object[].class, code -> {
            of(length).emit(code);
            code.visitTypeInsn(Opcodes.ANEWARRAY, Type.getInternalName(Object.class));
        });
    }

    public Expr element(int index) {
        return new Expr(Object.class, code -> {
            emit(code);
            of(index).emit(code);
            code.visitInsn(Opcodes.AALOAD);
        });
    }

    public Expr setElement(int index, Expr value) {
        return new Expr(void.class, code -> {
            emit(code);
            of(index).emit(code);
            value.emit(code);
            code.visitInsn(Opcodes.AASTORE);
        });
    }

    /** The same value seen as a wider type. No instruction is needed. */
    public Expr as(Class<?> wider) {
        return new Expr(wider, instructions);
    }

    public Expr cast(Class<?> narrower) {
        return new Expr(narrower, code -> {
            emit(code);
            code.visitTypeInsn(Opcodes.CHECKCAST, Type.getInternalName(narrower));
        });
    }

    /** This primitive in its box, as an {@code Object}; a reference as it is. */
    public Expr boxed() {
        Class<?> box = boxOf(type);
        return (type.isPrimitive() ? callStatic(box, "valueOf", box, this) : this).as(Object.class);
    }

    /** This reference as {@code target}, which is a primitive or {@code Object}. */
    public Expr unboxed(Class<?> target) {
        return target.isPrimitive() ? cast(boxOf(target)).call(target.getName() + "Value", target) : as(target);
    }

    public static Class<?> boxOf(Class<?> primitive) {
        return MethodType.methodType(primitive).wrap().returnType();
    }

    public Expr plus(Expr other) {
        return arithmetic(Opcodes.IADD, other);
    }

    public Expr times(Expr other) {
        return arithmetic(Opcodes.IMUL, other);
    }

    public Expr and(Expr other) {
        return arithmetic(Opcodes.IAND, other);
    }

    public Expr or(Expr other) {
        return arithmetic(Opcodes.IOR, other);
    }

    private Expr arithmetic(int intOpcode, Expr other) {
        return new Expr(type, code -> {
            emit(code);
            other.emit(code);
            code.visitInsn(Type.getType(type).getOpcode(intOpcode));
        });
    }

    /** Whether this is zero, false or null. */
    public Expr not() {
        return choose(of(false), of(true));
    }

    /** {@code present} if this int, boolean or reference is not zero, false or null; otherwise {@code absent}. */
    public Expr choose(Expr present, Expr absent) {
        return new Expr(present.type, code -> {
            Label end = new Label();
            Label otherwise = jumpIfAbsent(code);
            present.emit(code);
            code.visitJumpInsn(Opcodes.GOTO, end);
            code.visitLabel(otherwise);
            absent.emit(code);
            code.visitLabel(end);
        });
    }

    Label jumpIfAbsent(MethodVisitor code) {
        Label target = new Label();
        emit(code);
        code.visitJumpInsn(type.isPrimitive() ? Opcodes.IFEQ : Opcodes.IFNULL, target);
        return target;
    }
}
