package dev.headrace.serializers.keys;

import static java.lang.invoke.MethodType.methodType;

import dev.headrace.serializers.bytecode.Body;
import dev.headrace.serializers.bytecode.ClassBuilder;
import dev.headrace.serializers.bytecode.Expr;
import dev.headrace.serializers.shape.Member;
import dev.headrace.serializers.shape.Shape;
import dev.headrace.types.KeyEquivalence;
import dev.headrace.types.TypeInformation;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.List;

/** Generates the equivalence under which two values of a shape are the same key when all their fields are. */
final class EquivalenceGenerator {
    private final TypeInformation<?> type;
    private final List<Member> members;
    private final List<Expr> parts = new ArrayList<>();
    private final ClassBuilder builder;

    /** {@code equivalences} has one entry per member. */
    EquivalenceGenerator(Shape shape, List<KeyEquivalence<Object>> equivalences) {
        type = shape.type();
        members = shape.declaredMembers();
        builder = new ClassBuilder(
                MethodHandles.lookup(), Equivalence.class, shape.type().getTypeClass());
        for (KeyEquivalence<Object> equivalence : equivalences) {
            parts.add(builder.constant(KeyEquivalence.class, equivalence));
        }
    }

    Equivalence generate() {
        builder.method("hash", methodType(int.class, Object.class), this::hash);
        builder.method("equivalent", methodType(boolean.class, Object.class, Object.class), this::equivalent);
        builder.method("saltedHash", methodType(long.class, Object.class, long.class), this::saltedHash);
        return (Equivalence) builder.instantiate();
    }

    private void hash(Body body) {
        Expr key = body.parameter(0);
        Expr hash = Expr.of(0);
        body.returnIf(key.not(), hash);
        for (int i = 0; i < members.size(); i++) {
            hash = body.let(hash.times(Expr.of(31)).plus(parts.get(i).call("hash", int.class, field(i, key))));
        }
        body.returns(hash);
    }

    private void equivalent(Body body) {
        Expr first = body.parameter(0);
        Expr second = body.parameter(1);
        body.returnIf(first.not(), second.not());
        body.returnIf(second.not(), Expr.of(false));
        for (int i = 0; i < members.size(); i++) {
            body.returnIf(
                    parts.get(i)
                            .call("equivalent", boolean.class, field(i, first), field(i, second))
                            .not(),
                    Expr.of(false));
        }
        body.returns(
                type.isTupleType()
                        ? Expr.callStatic(
                                Equivalence.class,
                                "agreeAsSubclasses",
                                boolean.class,
                                first,
                                second,
                                builder.constant(Class.class, type.getTypeClass()))
                        : Expr.of(true));
    }

    private void saltedHash(Body body) {
        Expr key = body.parameter(0);
        Expr hash = body.parameter(1);
        body.returnIf(key.not(), hash);
        for (int i = 0; i < members.size(); i++) {
            hash = body.let(parts.get(i).call("saltedHash", long.class, field(i, key), hash));
        }
        body.returns(hash);
    }

    private Expr field(int member, Expr key) {
        return members.get(member).read(builder, key).boxed();
    }
}
