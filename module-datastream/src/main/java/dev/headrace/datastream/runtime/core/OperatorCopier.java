package dev.headrace.datastream.runtime.core;

import static net.bytebuddy.jar.asm.Opcodes.ACC_PUBLIC;
import static net.bytebuddy.jar.asm.Opcodes.ALOAD;
import static net.bytebuddy.jar.asm.Opcodes.ASTORE;
import static net.bytebuddy.jar.asm.Opcodes.ATHROW;
import static net.bytebuddy.jar.asm.Opcodes.GETFIELD;
import static net.bytebuddy.jar.asm.Opcodes.IFEQ;
import static net.bytebuddy.jar.asm.Opcodes.ILOAD;
import static net.bytebuddy.jar.asm.Opcodes.INVOKEINTERFACE;
import static net.bytebuddy.jar.asm.Opcodes.INVOKESTATIC;
import static net.bytebuddy.jar.asm.Opcodes.INVOKEVIRTUAL;
import static net.bytebuddy.jar.asm.Opcodes.LLOAD;
import static net.bytebuddy.jar.asm.Opcodes.LSTORE;
import static net.bytebuddy.jar.asm.Opcodes.RETURN;
import static net.bytebuddy.jar.asm.Opcodes.SWAP;

import dev.headrace.datastream.spi.operator.Operator;
import dev.headrace.datastream.spi.operator.OperatorContext;
import dev.headrace.datastream.spi.operator.TwoInputOperator;
import dev.headrace.datastream.spi.support.Boxes;
import dev.headrace.serializers.copies.Copier;
import java.lang.reflect.Method;
import java.util.Set;
import net.bytebuddy.jar.asm.Label;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Type;
import net.bytebuddy.utility.OpenedClassReader;

/**
 * Gives the copy of an operator, or of a part of one, what the JIT needs and the source leaves out. Each method that the
 * chain calls holds the code of the {@code process} method behind it, since the JIT inlines only 15 calls deep. And a {@code
 * Long} travels {@linkplain LongTwins without its box}.
 */
final class OperatorCopier extends Copier {
    private static final String RECORD = "(Ljava/lang/Object;J)V";
    private static final Set<String> FUSED =
            Set.of("collect" + RECORD, "collectLong(JJ)V", "watermark(J)V", "collectSecond" + RECORD);
    private static final String BOXES = Type.getInternalName(Boxes.class);
    private static final String BOXING = "(J)Ljava/lang/Object;";

    private final Class<?> type;

    OperatorCopier(Class<?> type) {
        super(type);
        this.type = type;
        for (Method method : type.getMethods()) {
            if (Operator.class.isAssignableFrom(type)
                    && FUSED.contains(method.getName() + Type.getMethodDescriptor(method))
                    && !method.getDeclaringClass().isAssignableFrom(TwoInputOperator.class)) {
                throw new IllegalArgumentException(
                        "%s cannot be copied, because %s overrides %s. Override the process methods instead."
                                .formatted(
                                        type.getName(),
                                        method.getDeclaringClass().getName(),
                                        method.getName()));
            }
        }
    }

    @Override
    protected MethodVisitor tuned(MethodVisitor method) {
        return new LongTwins(method);
    }

    @Override
    protected void addMethods() {
        if (Operator.class.isAssignableFrom(type)) {
            fuse(begin("collect", RECORD), "process", RECORD);
            fuse(beginCollectLong(), "process", RECORD);
            fuse(begin("watermark", "(J)V"), "processWatermark", "(J)V");
        }
        if (TwoInputOperator.class.isAssignableFrom(type)) {
            fuse(begin("collectSecond", RECORD), "processSecond", RECORD);
        }
    }

    private MethodVisitor begin(String name, String descriptor) {
        return target.visitMethod(ACC_PUBLIC, name, descriptor, null, null);
    }

    /** Ends with the variables of {@code collect}, whose record is a box that escape analysis can remove. */
    private MethodVisitor beginCollectLong() {
        MethodVisitor code = begin("collectLong", "(JJ)V");
        Label uncached = new Label();
        code.visitVarInsn(LLOAD, 1);
        code.visitMethodInsn(INVOKESTATIC, BOXES, "isCached", "(J)Z", false);
        code.visitJumpInsn(IFEQ, uncached);
        code.visitVarInsn(ALOAD, 0);
        loadBoxAndTimestamp(code, "canonical");
        code.visitMethodInsn(INVOKEVIRTUAL, copy, "collect", RECORD, false);
        code.visitInsn(RETURN);
        code.visitLabel(uncached);
        loadBoxAndTimestamp(code, "fresh");
        code.visitVarInsn(LSTORE, 2);
        code.visitVarInsn(ASTORE, 1);
        return code;
    }

    private static void loadBoxAndTimestamp(MethodVisitor code, String boxing) {
        code.visitVarInsn(LLOAD, 1);
        code.visitMethodInsn(INVOKESTATIC, BOXES, boxing, BOXING, false);
        code.visitVarInsn(LLOAD, 3);
    }

    /** Does what {@link Operator#collect} does. A method that is inherited or shared is called instead of repeated. */
    private void fuse(MethodVisitor code, String process, String descriptor) {
        Label start = new Label();
        code.visitLabel(start);
        MethodVisitor unfinished = new MethodVisitor(OpenedClassReader.ASM_API, code) {
            @Override
            public void visitMaxs(int stack, int locals) {}
        };
        if (!writeBody(process + descriptor, unfinished)) {
            code.visitVarInsn(ALOAD, 0);
            int slot = 1;
            for (Type parameter : Type.getArgumentTypes(descriptor)) {
                code.visitVarInsn(parameter.getOpcode(ILOAD), slot);
                slot += parameter.getSize();
            }
            code.visitMethodInsn(INVOKEVIRTUAL, copy, process, descriptor, false);
            code.visitInsn(RETURN);
        }
        Label caught = new Label();
        String context = Type.getInternalName(OperatorContext.class);
        code.visitLabel(caught);
        code.visitTryCatchBlock(start, caught, caught, null);
        code.visitVarInsn(ALOAD, 0);
        code.visitFieldInsn(GETFIELD, template, "context", "L" + context + ";");
        code.visitInsn(SWAP);
        code.visitMethodInsn(
                INVOKEINTERFACE, context, "failure", "(Ljava/lang/Throwable;)Ljava/lang/RuntimeException;", true);
        code.visitInsn(ATHROW);
        code.visitMaxs(0, 0);
    }
}
