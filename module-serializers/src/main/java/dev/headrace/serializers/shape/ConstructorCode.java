package dev.headrace.serializers.shape;

import dev.headrace.serializers.bytecode.ClassFiles;
import java.lang.reflect.Constructor;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import net.bytebuddy.jar.asm.Handle;
import net.bytebuddy.jar.asm.Label;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.Type;

/** Finds what a constructor does besides storing its arguments. Code that cannot be read may do anything. */
final class ConstructorCode extends MethodVisitor {
    private static final int NONE = -1;

    private final Map<String, Integer> slotByField = new HashMap<>();
    private final Set<Integer> reassigned = new HashSet<>();
    private final Class<?>[] parameters;
    private int justLoaded = NONE;
    private boolean callsOrThrows;

    private ConstructorCode(Class<?>[] parameters) {
        super(Opcodes.ASM9);
        this.parameters = parameters;
    }

    static ConstructorCode of(Constructor<?> constructor) {
        ConstructorCode code = new ConstructorCode(constructor.getParameterTypes());
        if (!ClassFiles.visit(
                constructor.getDeclaringClass(), "<init>", Type.getConstructorDescriptor(constructor), code)) {
            code.callsOrThrows = true;
        }
        return code;
    }

    /** Whether running it again might fail, or change something beyond the new instance. */
    boolean hasLogic() {
        return callsOrThrows;
    }

    /** Whether the field gets the argument as it was passed. */
    boolean storesAsGiven(int parameter, String field) {
        int slot = 1;
        for (int i = 0; i < parameter; i++) {
            slot += Type.getType(parameters[i]).getSize();
        }
        return slotByField.getOrDefault(field, NONE) == slot && !reassigned.contains(slot);
    }

    @Override
    public void visitVarInsn(int opcode, int slot) {
        justLoaded = opcode < Opcodes.ISTORE ? slot : NONE;
        if (opcode >= Opcodes.ISTORE) {
            reassigned.add(slot);
        }
    }

    @Override
    public void visitIincInsn(int slot, int increment) {
        reassigned.add(slot);
    }

    @Override
    public void visitFieldInsn(int opcode, String owner, String name, String descriptor) {
        if (opcode == Opcodes.PUTFIELD) {
            slotByField.merge(name, justLoaded, (first, second) -> NONE);
        }
        callsOrThrows |= opcode != Opcodes.PUTFIELD && opcode != Opcodes.GETSTATIC;
        justLoaded = NONE;
    }

    @Override
    public void visitMethodInsn(int opcode, String owner, String name, String descriptor, boolean isInterface) {
        callsOrThrows |= !(name.equals("<init>") && owner.startsWith("java/") && descriptor.equals("()V"));
        justLoaded = NONE;
    }

    @Override
    public void visitInvokeDynamicInsn(String name, String descriptor, Handle bootstrap, Object... arguments) {
        callsOrThrows = true;
        justLoaded = NONE;
    }

    @Override
    public void visitInsn(int opcode) {
        callsOrThrows |= opcode > Opcodes.DCONST_1 && opcode != Opcodes.DUP && opcode != Opcodes.RETURN;
        justLoaded = NONE;
    }

    @Override
    public void visitIntInsn(int opcode, int operand) {
        callsOrThrows |= opcode == Opcodes.NEWARRAY;
        justLoaded = NONE;
    }

    @Override
    public void visitTypeInsn(int opcode, String type) {
        callsOrThrows |= opcode != Opcodes.NEW;
        justLoaded = NONE;
    }

    @Override
    public void visitLdcInsn(Object constant) {
        justLoaded = NONE;
    }

    @Override
    public void visitLabel(Label target) {
        justLoaded = NONE;
    }
}
