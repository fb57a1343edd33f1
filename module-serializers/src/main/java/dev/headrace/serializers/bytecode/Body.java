package dev.headrace.serializers.bytecode;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import net.bytebuddy.jar.asm.Label;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.Type;

/** The statements of one generated method, emitted in the order of the calls. */
public final class Body {
    private final MethodVisitor code;
    private final Expr self;
    private final List<Expr> parameters = new ArrayList<>();
    private int nextSlot;

    Body(MethodVisitor code, Class<?> superclass, List<Class<?>> parameterTypes) {
        this.code = code;
        self = variable(superclass);
        for (Class<?> type : parameterTypes) {
            parameters.add(variable(type));
        }
    }

    /** {@code this}, as the generated class's superclass. */
    public Expr self() {
        return self;
    }

    public Expr parameter(int index) {
        return parameters.get(index);
    }

    public List<Expr> parameters() {
        return parameters;
    }

    /** Emits statements that end in a return. If they throw {@code caught}, throws what the named method makes of it. */
    public void translating(Class<? extends Throwable> caught, String translator, Consumer<Body> statements) {
        Label start = new Label();
        Label handler = new Label();
        code.visitTryCatchBlock(start, handler, handler, Type.getInternalName(caught));
        code.visitLabel(start);
        statements.accept(this);
        code.visitLabel(handler);
        Expr thrown = let(new Expr(caught, alreadyOnStack -> {}));
        self.call(translator, Throwable.class, thrown).emit(code);
        code.visitInsn(Opcodes.ATHROW);
    }

    /** Evaluates {@code value} here and returns the variable that holds it. */
    public Expr let(Expr value) {
        value.emit(code);
        code.visitVarInsn(Type.getType(value.type()).getOpcode(Opcodes.ISTORE), nextSlot);
        return variable(value.type());
    }

    private Expr variable(Class<?> type) {
        int slot = nextSlot;
        Type stored = Type.getType(type);
        nextSlot += stored.getSize();
        return new Expr(type, target -> target.visitVarInsn(stored.getOpcode(Opcodes.ILOAD), slot));
    }

    /** Evaluates a call that returns nothing. */
    public void run(Expr call) {
        call.emit(code);
    }

    /** Returns {@code result} if {@code condition} is not zero, false or null. */
    public void returnIf(Expr condition, Expr result) {
        Label otherwise = condition.jumpIfAbsent(code);
        returns(result);
        code.visitLabel(otherwise);
    }

    public void returnIf(Expr condition) {
        returnIf(condition, new Expr(void.class, nothing -> {}));
    }

    /** Returns {@code result}, which may be a call that returns nothing. */
    public void returns(Expr result) {
        result.emit(code);
        code.visitInsn(Type.getType(result.type()).getOpcode(Opcodes.IRETURN));
    }

    public void returns() {
        code.visitInsn(Opcodes.RETURN);
    }
}
