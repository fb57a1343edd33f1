import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import net.bytebuddy.jar.asm.AnnotationVisitor;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.ClassWriter;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;

/**
 * Takes a folder of classes, and appends unreachable code to each method marked {@code @OutOfLine}, to make it longer than
 * any that the JIT inlines. The JDK's own annotation for this works only inside the JDK. The mark is removed, so a second
 * run changes nothing.
 */
public final class PadOutOfLine extends ClassVisitor {
    private static final String MARK = "Ldev/headrace/memory/jit/OutOfLine;";
    /** HotSpot's FreqInlineSize. */
    private static final int LONGEST_INLINED = 325;

    private boolean changed;

    private PadOutOfLine(ClassWriter writer) {
        super(Opcodes.ASM9, writer);
    }

    public static void main(String[] args) throws IOException {
        try (Stream<Path> tree = Files.walk(Path.of(args[0]))) {
            for (Path file :
                    tree.filter(path -> path.toString().endsWith(".class")).toList()) {
                ClassWriter writer = new ClassWriter(0);
                PadOutOfLine padder = new PadOutOfLine(writer);
                new ClassReader(Files.readAllBytes(file)).accept(padder, 0);
                if (padder.changed) {
                    Files.write(file, writer.toByteArray());
                }
            }
        }
    }

    @Override
    public MethodVisitor visitMethod(int access, String name, String type, String signature, String[] exceptions) {
        return new MethodVisitor(Opcodes.ASM9, super.visitMethod(access, name, type, signature, exceptions)) {
            private boolean marked;

            @Override
            public AnnotationVisitor visitAnnotation(String descriptor, boolean visible) {
                marked |= descriptor.equals(MARK);
                return descriptor.equals(MARK) ? null : super.visitAnnotation(descriptor, visible);
            }

            @Override
            public void visitMaxs(int stack, int locals) {
                if (marked) {
                    changed = true;
                    visitFrame(Opcodes.F_FULL, 0, null, 1, new Object[] {"java/lang/Throwable"});
                    for (int i = 0; i < LONGEST_INLINED; i++) {
                        visitInsn(Opcodes.NOP);
                    }
                    visitInsn(Opcodes.ATHROW);
                }
                super.visitMaxs(Math.max(1, stack), locals);
            }
        };
    }
}
