package dev.headrace.datastream.runtime.core;

import static net.bytebuddy.jar.asm.Opcodes.CHECKCAST;
import static net.bytebuddy.jar.asm.Opcodes.DUP;
import static net.bytebuddy.jar.asm.Opcodes.DUP2_X1;
import static net.bytebuddy.jar.asm.Opcodes.DUP2_X2;
import static net.bytebuddy.jar.asm.Opcodes.DUP_X2;
import static net.bytebuddy.jar.asm.Opcodes.GOTO;
import static net.bytebuddy.jar.asm.Opcodes.IFEQ;
import static net.bytebuddy.jar.asm.Opcodes.INSTANCEOF;
import static net.bytebuddy.jar.asm.Opcodes.INVOKEVIRTUAL;
import static net.bytebuddy.jar.asm.Opcodes.POP;
import static net.bytebuddy.jar.asm.Opcodes.POP2;

import dev.headrace.datastream.spi.operator.Output;
import dev.headrace.datastream.spi.state.ByteSortedTable;
import dev.headrace.datastream.spi.state.EntryTable;
import dev.headrace.datastream.spi.state.KeyTable;
import dev.headrace.datastream.spi.state.KeyedStates;
import dev.headrace.datastream.spi.state.Multimap;
import dev.headrace.datastream.spi.state.TimeSortedTable;
import net.bytebuddy.jar.asm.Label;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Type;
import net.bytebuddy.utility.OpenedClassReader;
import org.jspecify.annotations.Nullable;

/**
 * Has each call that passes on a record or a key test for a {@code Long}, and call the method's twin for a primitive
 * instead. A box that is opened as soon as it is made never reaches the heap.
 */
final class LongTwins extends MethodVisitor {
    private static final String LONG = "java/lang/Long";
    private static final String OBJECT = "Ljava/lang/Object;";

    LongTwins(MethodVisitor target) {
        super(OpenedClassReader.ASM_API, target);
    }

    private static @Nullable String twinOf(String owner, String name) {
        return switch (name) {
            case "collect" -> is(owner, Output.class) ? "collectLong" : null;
            case "setKey" -> is(owner, KeyedStates.class) ? "setLongKey" : null;
            case "seek" ->
                is(owner, KeyTable.class)
                                || is(owner, EntryTable.class)
                                || is(owner, Multimap.class)
                                || is(owner, TimeSortedTable.class)
                                || is(owner, ByteSortedTable.class)
                        ? "seekLong"
                        : null;
            default -> null;
        };
    }

    private static boolean is(String owner, Class<?> type) {
        return owner.equals(Type.getInternalName(type));
    }

    @Override
    public void visitMethodInsn(int opcode, String owner, String name, String descriptor, boolean isInterface) {
        String twin = twinOf(owner, name);
        if (twin == null) {
            super.visitMethodInsn(opcode, owner, name, descriptor, isInterface);
            return;
        }
        // A timestamp lies on top of its record, so the two change places for the test, and back afterwards.
        boolean timestamped = descriptor.startsWith("(" + OBJECT + "J");
        Label other = new Label();
        Label done = new Label();
        swapIf(timestamped, DUP2_X1, POP2);
        visitInsn(DUP);
        visitTypeInsn(INSTANCEOF, LONG);
        visitJumpInsn(IFEQ, other);
        visitTypeInsn(CHECKCAST, LONG);
        super.visitMethodInsn(INVOKEVIRTUAL, LONG, "longValue", "()J", false);
        swapIf(timestamped, DUP2_X2, POP2);
        super.visitMethodInsn(opcode, owner, twin, "(J" + descriptor.substring(1 + OBJECT.length()), isInterface);
        visitJumpInsn(GOTO, done);
        visitLabel(other);
        swapIf(timestamped, DUP_X2, POP);
        super.visitMethodInsn(opcode, owner, name, descriptor, isInterface);
        visitLabel(done);
    }

    private void swapIf(boolean wanted, int duplicate, int pop) {
        if (wanted) {
            visitInsn(duplicate);
            visitInsn(pop);
        }
    }
}
