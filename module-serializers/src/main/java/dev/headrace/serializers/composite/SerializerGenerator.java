package dev.headrace.serializers.composite;

import static java.lang.invoke.MethodType.methodType;

import dev.headrace.memory.DataInputView;
import dev.headrace.memory.DataOutputView;
import dev.headrace.serializers.builtin.Primitive;
import dev.headrace.serializers.bytecode.Body;
import dev.headrace.serializers.bytecode.ClassBuilder;
import dev.headrace.serializers.bytecode.Expr;
import dev.headrace.serializers.shape.Member;
import dev.headrace.serializers.shape.Shape;
import dev.headrace.types.TypeSerializer;
import java.lang.invoke.MethodHandles;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/** Generates the serializer of a {@link Shape}, following its {@link Layout}. */
public final class SerializerGenerator {
    private final Shape shape;
    private final Layout layout;
    private final ClassBuilder builder;

    private SerializerGenerator(Shape shape, Layout layout) {
        this.shape = shape;
        this.layout = layout;
        builder = new ClassBuilder(
                MethodHandles.lookup(), CompositeSerializer.class, shape.type().getTypeClass());
    }

    /** {@code serializers} is asked for each member that is neither a primitive nor a box. */
    public static TypeSerializer<?> generate(Shape shape, Function<Member, TypeSerializer<?>> serializers) {
        return new SerializerGenerator(shape, Layout.of(shape, serializers)).generate();
    }

    private TypeSerializer<?> generate() {
        builder.method("serialize", methodType(void.class, Object.class, DataOutputView.class), this::serialize);
        builder.method("deserialize", methodType(Object.class, DataInputView.class), this::deserialize);
        builder.method("copy", methodType(Object.class, Object.class), this::copy);
        return (TypeSerializer<?>) builder.instantiate(shape.type(), layout.length(), isImmutable());
    }

    private boolean isImmutable() {
        return shape.frozen() && layout.hasOnlyImmutableFields();
    }

    private void serialize(Body body) {
        Expr value = body.parameter(0);
        Expr target = body.parameter(1);
        body.returnIf(isIrregular(value), body.self().call("serializeIrregular", void.class, value, target));

        Expr start = body.let(target.call("claim", int.class, Expr.of(layout.blockLength())));
        Expr bytes = body.let(target.call("array", byte[].class));
        Expr[] bitmap = new Expr[layout.bitmapLength()];
        Arrays.fill(bitmap, Expr.of(0));
        bitmap[0] = Expr.of(1);
        for (Layout.Fixed field : layout.fixed()) {
            Expr content = read(field.member(), value);
            if (field.bit() != 0) {
                Expr box = body.let(content);
                Class<?> primitive = field.primitive().type();
                bitmap[field.bit() / 8] = bitmap[field.bit() / 8].or(box.choose(mask(field), Expr.of(0)));
                content = box.choose(box.unboxed(primitive), Expr.zero(primitive));
            }
            body.run(field.primitive().put(bytes, start.plus(Expr.of(field.offset())), content));
        }
        for (int i = 0; i < bitmap.length; i++) {
            body.run(Primitive.BYTE.put(bytes, start.plus(Expr.of(i)), bitmap[i].as(byte.class)));
        }

        for (Layout.Variable field : layout.variable()) {
            body.run(serializer(field).call("serialize", void.class, read(field.member(), value), target));
        }
        body.returns();
    }

    private void deserialize(Body body) {
        Expr source = body.parameter(0);
        body.returnIf(
                Expr.callStatic(CompositeSerializer.class, "isIrregular", boolean.class, source),
                body.self().call("deserializeIrregular", Object.class, source));

        Expr start = body.let(source.call("take", int.class, Expr.of(layout.blockLength())));
        Expr bytes = body.let(source.call("array", byte[].class));
        Expr[] values = new Expr[shape.members().size()];
        for (Layout.Fixed field : layout.fixed()) {
            Expr content = field.primitive().get(bytes, start.plus(Expr.of(field.offset())));
            if (field.bit() != 0) {
                Expr present = Primitive.BYTE
                        .get(bytes, start.plus(Expr.of(field.bit() / 8)))
                        .and(mask(field));
                content = present.choose(content.boxed(), Expr.zero(Object.class));
            }
            values[field.member()] = body.let(content);
        }

        for (Layout.Variable field : layout.variable()) {
            values[field.member()] = body.let(serializer(field).call("deserialize", Object.class, source));
        }
        body.returns(shape.assemble(builder, body, List.of(values)));
    }

    private void copy(Body body) {
        Expr value = body.parameter(0);
        if (isImmutable()) {
            body.returns(value);
            return;
        }
        body.returnIf(isIrregular(value), body.self().call("copyIrregular", Object.class, value));

        Expr[] values = new Expr[shape.members().size()];
        for (Layout.Fixed field : layout.fixed()) {
            values[field.member()] = read(field.member(), value);
        }
        for (Layout.Variable field : layout.variable()) {
            values[field.member()] =
                    body.let(serializer(field).call("copy", Object.class, read(field.member(), value)));
        }
        body.returns(shape.assemble(builder, body, List.of(values)));
    }

    private Expr isIrregular(Expr value) {
        Expr expected = builder.constant(Class.class, shape.type().getTypeClass());
        return Expr.callStatic(CompositeSerializer.class, "isIrregular", boolean.class, value, expected);
    }

    private Expr read(int member, Expr value) {
        return shape.members().get(member).read(builder, value);
    }

    private Expr serializer(Layout.Variable field) {
        return builder.constant(TypeSerializer.class, field.serializer());
    }

    // Sign-extended, so that the masks of one bitmap byte combine into a valid byte.
    private static Expr mask(Layout.Fixed field) {
        return Expr.of((byte) (1 << (field.bit() % 8)));
    }
}
