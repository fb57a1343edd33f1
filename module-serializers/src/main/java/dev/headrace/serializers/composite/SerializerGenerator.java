package dev.headrace.serializers.composite;

import static java.lang.invoke.MethodType.methodType;
import static java.util.Objects.requireNonNull;

import dev.headrace.memory.DataInputView;
import dev.headrace.memory.DataOutputView;
import dev.headrace.serializers.builtin.BuiltinSerializer;
import dev.headrace.serializers.builtin.Primitive;
import dev.headrace.serializers.builtin.SerializerContext;
import dev.headrace.serializers.bytecode.Body;
import dev.headrace.serializers.bytecode.ClassBuilder;
import dev.headrace.serializers.bytecode.Expr;
import dev.headrace.serializers.copies.Weighing;
import dev.headrace.serializers.shape.Member;
import dev.headrace.serializers.shape.Shape;
import dev.headrace.serializers.shape.Shapes;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;

/** Generates the serializer of a {@link Shape}, following its {@link Plan}. */
public final class SerializerGenerator {
    /** The fields per method. The JIT stops inlining in a long method, and never compiles one over 8,000 bytes. */
    private static final int FIELDS_PER_METHOD = 24;

    /** A constructor's arguments stay in variables up to this many, and beyond it wait in an array. */
    private static final int MOST_VARIABLES = 128;

    private final Plan plan;
    private final Shape shape;
    private final List<Layout.Slot> slots;
    private final ClassBuilder builder;

    private SerializerGenerator(Plan plan) {
        this.plan = plan;
        shape = plan.shape();
        slots = plan.layout().slots();
        builder = new ClassBuilder(
                MethodHandles.lookup(), CompositeSerializer.class, shape.type().getTypeClass());
    }

    public static CompositeSerializer generate(Shape shape, SerializerContext context) {
        return new SerializerGenerator(Plan.of(shape, context)).generate(context);
    }

    private CompositeSerializer generate(SerializerContext context) {
        builder.method(
                "serialize",
                methodType(void.class, Object.class, DataOutputView.class),
                body -> body.translating(ClassCastException.class, "translateOnWrite", this::serialize));
        builder.method(
                "deserialize",
                methodType(Object.class, DataInputView.class),
                body -> body.translating(RuntimeException.class, "translateOnRead", this::deserialize));
        builder.method(
                "copy",
                methodType(Object.class, Object.class),
                body -> body.translating(ClassCastException.class, "translateOnWrite", this::copy));
        // A copy is routed in the place of its original, and lacks the transient fields.
        if (slots.size() <= MOST_VARIABLES
                && !shape.habits().hasOtherForms()
                && !Shapes.hasTransientField(shape.type().getTypeClass())) {
            builder.method(
                    "weigh",
                    methodType(int.class, Object.class),
                    body -> body.translating(ClassCastException.class, "translateOnWrite", this::weigh));
        }
        return (CompositeSerializer) builder.instantiate(context, plan);
    }

    private void serialize(Body body) {
        Expr value = body.parameter(0);
        Expr target = body.parameter(1);
        body.returnIf(isIrregular(value), body.self().call("serializeIrregular", void.class, value, target));
        if (shape.habits().hasOtherForms()) {
            body.returnIf(body.self().call("serializeOtherForm", boolean.class, value, target));
        }
        Expr start =
                body.let(target.call("claim", int.class, Expr.of(plan.layout().blockLength())));
        Expr bytes = body.let(target.call("array", byte[].class));
        for (int i = 0; i < plan.layout().bitmapLength(); i++) {
            body.run(Primitive.BYTE.put(
                    bytes, start.plus(Expr.of(i)), Expr.of(i == 0 ? 1 : 0).as(byte.class)));
        }
        // The block comes first, since writing any other field may move the view to another array.
        forEach(
                inBlock(true),
                body,
                List.of(value, bytes, start),
                (code, given, slot) -> writeFixed(code, slot, read(slot, given.get(0)), given.get(1), given.get(2)));
        forEach(
                inBlock(false),
                body,
                List.of(value, target),
                (code, given, slot) -> code.run(
                        serializer(slot).call("serialize", void.class, read(slot, given.get(0)), given.get(1))));
        body.returns();
    }

    private static void writeFixed(Body body, Layout.Slot slot, Expr field, Expr bytes, Expr start) {
        Primitive primitive = requireNonNull(slot.primitive());
        Expr content = field;
        if (slot.bit() != 0) {
            Expr box = body.let(field);
            Expr index = start.plus(Expr.of(slot.bit() / 8));
            body.run(Primitive.BYTE.put(
                    bytes, index, Primitive.BYTE.get(bytes, index).or(box.choose(mask(slot), Expr.of(0)))));
            content = box.choose(box.unboxed(primitive.type()), Expr.zero(primitive.type()));
        }
        body.run(primitive.put(bytes, start.plus(Expr.of(slot.offset())), content));
    }

    private void deserialize(Body body) {
        Expr source = body.parameter(0);
        body.returnIf(
                Expr.callStatic(CompositeSerializer.class, "isIrregular", boolean.class, source),
                body.self().call("deserializeIrregular", Object.class, source));

        Expr start =
                body.let(source.call("take", int.class, Expr.of(plan.layout().blockLength())));
        Expr bytes = body.let(source.call("array", byte[].class));
        build(
                body,
                List.of(source, bytes, start),
                (given, slot) -> slot.primitive() == null
                        ? serializer(slot).call("deserialize", Object.class, given.get(0))
                        : readFixed(slot, given.get(1), given.get(2)));
    }

    private static Expr readFixed(Layout.Slot slot, Expr bytes, Expr start) {
        Expr content = requireNonNull(slot.primitive()).get(bytes, start.plus(Expr.of(slot.offset())));
        Expr present =
                Primitive.BYTE.get(bytes, start.plus(Expr.of(slot.bit() / 8))).and(mask(slot));
        return slot.bit() == 0 ? content : present.choose(content.boxed(), Expr.zero(Object.class));
    }

    private void copy(Body body) {
        Expr value = body.parameter(0);
        if (plan.immutable()) {
            body.returns(value);
            return;
        }
        body.returnIf(isIrregular(value), body.self().call("copyIrregular", Object.class, value));
        if (shape.habits().hasOtherForms()) {
            Expr other = body.let(body.self().call("copyOtherForm", Object.class, value));
            body.returnIf(other, other);
        }
        build(
                body,
                List.of(value),
                (given, slot) -> slot.primitive() == null
                        ? serializer(slot).call("copy", Object.class, read(slot, given.get(0)))
                        : read(slot, given.get(0)));
    }

    private void weigh(Body body) {
        Expr value = body.parameter(0);
        body.returnIf(isIrregular(value), value.choose(Expr.of(Weighing.HEAVY), Expr.of(0)));
        Expr weight = Expr.of(Weighing.HEADER + plan.layout().blockLength());
        for (Layout.Slot slot : slots) {
            Primitive primitive = slot.primitive();
            if (primitive == null) {
                weight = weight.plus(serializer(slot).call("weigh", int.class, read(slot, value)));
            } else if (slot.bit() != 0) {
                // The cast refuses a box of another class, as serializing would.
                body.let(read(slot, value).cast(Expr.boxOf(primitive.type())));
                weight = weight.plus(Expr.of(Weighing.HEADER));
            }
        }
        body.returns(Expr.callStatic(Math.class, "min", int.class, weight, Expr.of(Weighing.HEAVY)));
    }

    /** Returns a new instance, whose fields are computed in order from {@code inputs}. */
    private void build(Body body, List<Expr> inputs, BiFunction<List<Expr>, Layout.Slot, Expr> field) {
        boolean takesArguments = !shape.arguments().isEmpty();
        List<Expr> values = new ArrayList<>();
        if (slots.size() <= (takesArguments ? MOST_VARIABLES : FIELDS_PER_METHOD)) {
            for (Layout.Slot slot : slots) {
                values.add(body.let(field.apply(inputs, slot)));
            }
            body.returns(shape.assemble(builder, body, values));
            return;
        }
        Expr holder = body.let(takesArguments ? Expr.newArray(slots.size()) : shape.construct(builder));
        List<Expr> withHolder = new ArrayList<>(inputs);
        withHolder.add(holder);
        forEach(slots, body, withHolder, (code, given, slot) -> {
            Expr into = given.get(inputs.size());
            Expr content = field.apply(given, slot);
            code.run(
                    takesArguments
                            ? into.setElement(slot.member(), content.boxed())
                            : member(slot).write(builder, into, content));
        });
        if (takesArguments) {
            for (Layout.Slot slot : slots) {
                values.add(holder.element(slot.member()).unboxed(member(slot).carrier()));
            }
        }
        body.returns(takesArguments ? shape.assemble(builder, body, values) : shape.finish(builder, holder));
    }

    private interface Step {
        void emit(Body body, List<Expr> inputs, Layout.Slot slot);
    }

    /** Emits a step per field: in place, or in helper methods that are passed {@code inputs}. */
    private void forEach(List<Layout.Slot> fields, Body body, List<Expr> inputs, Step step) {
        if (slots.size() <= FIELDS_PER_METHOD) {
            for (Layout.Slot slot : fields) {
                step.emit(body, inputs, slot);
            }
            return;
        }
        for (int from = 0; from < fields.size(); from += FIELDS_PER_METHOD) {
            List<Layout.Slot> part = fields.subList(from, Math.min(fields.size(), from + FIELDS_PER_METHOD));
            body.run(builder.helper(inputs, helper -> {
                for (Layout.Slot slot : part) {
                    step.emit(helper, helper.parameters(), slot);
                }
            }));
        }
    }

    private List<Layout.Slot> inBlock(boolean wanted) {
        List<Layout.Slot> chosen = new ArrayList<>();
        for (Layout.Slot slot : slots) {
            if ((slot.primitive() != null) == wanted) {
                chosen.add(slot);
            }
        }
        return chosen;
    }

    private Expr isIrregular(Expr value) {
        Expr expected = builder.constant(Class.class, shape.type().getTypeClass());
        return Expr.callStatic(CompositeSerializer.class, "isIrregular", boolean.class, value, expected);
    }

    private Member member(Layout.Slot slot) {
        return shape.members().get(slot.member());
    }

    private Expr read(Layout.Slot slot, Expr value) {
        return member(slot).read(builder, value);
    }

    private Expr serializer(Layout.Slot slot) {
        return builder.constant(BuiltinSerializer.class, plan.serializerOf(slot.member()));
    }

    // Sign-extended, so that the masks of one bitmap byte combine into a valid byte.
    private static Expr mask(Layout.Slot slot) {
        return Expr.of((byte) (1 << (slot.bit() % 8)));
    }
}
