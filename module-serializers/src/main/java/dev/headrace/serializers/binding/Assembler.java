package dev.headrace.serializers.binding;

import static java.lang.invoke.MethodType.methodType;

import dev.headrace.serializers.bytecode.ClassBuilder;
import dev.headrace.serializers.bytecode.Expr;
import dev.headrace.serializers.shape.Member;
import dev.headrace.serializers.shape.Shape;
import java.lang.invoke.MethodHandles;
import org.jspecify.annotations.Nullable;

/** The superclass of the generated code that makes a value of its fields. */
abstract class Assembler {
    abstract Object assemble(@Nullable Object[] values);

    /** Fields that the constructor takes stay as it leaves them, since these values have not been through it before. */
    static Assembler of(Shape shape, int arity) {
        ClassBuilder builder = new ClassBuilder(
                MethodHandles.lookup(), Assembler.class, shape.type().getTypeClass());
        builder.method("assemble", methodType(Object.class, Object[].class), body -> {
            Expr[] fields = new Expr[arity];
            for (int i = 0; i < arity; i++) {
                fields[i] = body.parameter(0)
                        .element(i)
                        .unboxed(shape.members().get(i).carrier());
            }
            Expr[] arguments = shape.arguments().stream().map(i -> fields[i]).toArray(Expr[]::new);
            Expr instance = body.let(shape.construct(builder, arguments));
            for (int i = 0; i < arity; i++) {
                Member member = shape.members().get(i);
                if (member.setter() != null && !shape.arguments().contains(i)) {
                    body.run(member.write(builder, instance, fields[i]));
                }
            }
            body.returns(instance);
        });
        return (Assembler) builder.instantiate();
    }
}
