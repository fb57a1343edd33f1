package dev.headrace.serializers.bytecode;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import net.bytebuddy.jar.asm.Handle;
import net.bytebuddy.jar.asm.Label;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import org.jspecify.annotations.Nullable;

/** Lists a method's instructions. */
final class InstructionReader extends MethodVisitor {
    private final Consumer<List<Instruction>> finished;
    private final List<Instruction> instructions = new ArrayList<>();
    private final Map<Label, Integer> positions = new HashMap<>();
    private final Map<Integer, Label> jumps = new HashMap<>();

    InstructionReader(Consumer<List<Instruction>> finished) {
        super(Opcodes.ASM9);
        this.finished = finished;
    }

    private void add(int opcode, int number, @Nullable Object constant) {
        instructions.add(new Instruction(opcode, number, "", "", "", constant));
    }

    @Override
    public void visitInsn(int opcode) {
        Object constant = null;
        if (opcode >= Opcodes.ICONST_M1 && opcode <= Opcodes.ICONST_5) {
            constant = opcode - Opcodes.ICONST_0;
        } else if (opcode >= Opcodes.LCONST_0 && opcode <= Opcodes.DCONST_1) {
            constant = List.<Object>of(0L, 1L, 0f, 1f, 2f, 0d, 1d).get(opcode - Opcodes.LCONST_0);
        }
        add(opcode, 0, constant);
    }

    @Override
    public void visitIntInsn(int opcode, int operand) {
        add(opcode, 0, operand);
    }

    @Override
    public void visitLdcInsn(Object constant) {
        add(Opcodes.LDC, 0, constant);
    }

    @Override
    public void visitVarInsn(int opcode, int slot) {
        add(opcode, slot, null);
    }

    @Override
    public void visitIincInsn(int slot, int increment) {
        add(Opcodes.IINC, slot, increment);
    }

    @Override
    public void visitTypeInsn(int opcode, String type) {
        instructions.add(new Instruction(opcode, 0, type, "", "", null));
    }

    @Override
    public void visitMultiANewArrayInsn(String descriptor, int dimensions) {
        add(Opcodes.MULTIANEWARRAY, dimensions, null);
    }

    @Override
    public void visitFieldInsn(int opcode, String owner, String name, String descriptor) {
        instructions.add(new Instruction(opcode, 0, owner, name, descriptor, null));
    }

    @Override
    public void visitMethodInsn(int opcode, String owner, String name, String descriptor, boolean isInterface) {
        instructions.add(new Instruction(opcode, 0, owner, name, descriptor, null));
    }

    @Override
    public void visitInvokeDynamicInsn(String name, String descriptor, Handle bootstrap, Object... arguments) {
        instructions.add(new Instruction(Opcodes.INVOKEDYNAMIC, 0, "", name, descriptor, List.of(arguments)));
    }

    @Override
    public void visitTableSwitchInsn(int min, int max, Label otherwise, Label... labels) {
        add(Opcodes.TABLESWITCH, 0, null);
    }

    @Override
    public void visitLookupSwitchInsn(Label otherwise, int[] keys, Label[] labels) {
        add(Opcodes.LOOKUPSWITCH, 0, null);
    }

    @Override
    public void visitJumpInsn(int opcode, Label target) {
        jumps.put(instructions.size(), target);
        add(opcode, 0, null);
    }

    @Override
    public void visitLabel(Label label) {
        positions.put(label, instructions.size());
    }

    @Override
    public void visitEnd() {
        for (Map.Entry<Integer, Label> jump : jumps.entrySet()) {
            int opcode = instructions.get(jump.getKey()).opcode();
            int target = requireNonNull(positions.get(jump.getValue()));
            instructions.set(jump.getKey(), new Instruction(opcode, target, "", "", "", null));
        }
        finished.accept(List.copyOf(instructions));
    }
}
