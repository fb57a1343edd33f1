package dev.headrace.serializers.composite;

import dev.headrace.memory.DataInputView;
import dev.headrace.memory.DataOutputView;
import dev.headrace.serializers.builtin.BuiltinSerializer;
import dev.headrace.serializers.builtin.SerializerContext;
import dev.headrace.types.InvalidTypesException;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.TypeSerializer;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The superclass of generated serializers. It handles the rare cases, so that the generated code is straight. */
public abstract class CompositeSerializer extends BuiltinSerializer<Object> {
    private static final long serialVersionUID = 1L;

    private final transient Plan plan;
    private volatile @Nullable BuiltinSerializer<Object> subclasses;
    private volatile @Nullable BuiltinSerializer<Object> standIns;

    CompositeSerializer(SerializerContext context, Plan plan) {
        super(context);
        this.plan = plan;
    }

    public final Plan plan() {
        return plan;
    }

    @Override
    public final int getLength() {
        return plan.length();
    }

    @Override
    public final boolean isImmutableType() {
        return plan.immutable();
    }

    /** Whether the generated code does not cover the value: it is null or of another class. */
    static boolean isIrregular(@Nullable Object value, Class<?> expected) {
        return value == null || value.getClass() != expected;
    }

    /** Whether the next value in the view is null, of a subclass or in another form, and so does not follow the layout. */
    public static boolean isIrregular(DataInputView source) throws IOException {
        return (source.peek() & 1) == 0;
    }

    final void serializeIrregular(@Nullable Object value, DataOutputView target) throws IOException {
        if (value == null) {
            // Padded, so that a type with a fixed length keeps it.
            target.writeZeros(Math.max(1, plan.length()));
        } else {
            target.write(Layout.SUBCLASS);
            subclasses().serialize(value, target);
        }
    }

    /** Writes a constant or a stand-in, or returns false. */
    final boolean serializeOtherForm(Object value, DataOutputView target) throws IOException {
        String name = plan.shape().habits().constantName(value);
        if (name != null) {
            target.write(Layout.CONSTANT);
            target.writeString(name);
            return true;
        }
        Object standIn = plan.shape().habits().standInFor(value);
        if (standIn != null) {
            target.write(Layout.STAND_IN);
            standIns().serialize(standIn, target);
        }
        return standIn != null;
    }

    /** The copy of a constant or of a value with a stand-in, or null. */
    final @Nullable Object copyOtherForm(Object value) {
        if (plan.shape().habits().constantName(value) != null) {
            return value;
        }
        // Only reading turns a stand-in into a value.
        Object standIn = plan.shape().habits().standInFor(value);
        return standIn == null ? null : standIns().throughBytes(standIn);
    }

    @Override
    public int weigh(@Nullable Object value) {
        return value != null && plan.shape().habits().constantName(value) != null ? 0 : super.weigh(value);
    }

    final @Nullable Object deserializeIrregular(DataInputView source) throws IOException {
        int first = source.peek();
        if (first != Layout.CONSTANT && first != Layout.STAND_IN) {
            return startsSubclass(source) ? subclasses().deserialize(source) : null;
        }
        if (!plan.shape().habits().hasOtherForms()) {
            throw corrupt("first byte", first);
        }
        return deserializeOtherForm(source);
    }

    /** Reads a value that starts with {@link Layout#CONSTANT} or {@link Layout#STAND_IN}, of any version of the class. */
    public final Object deserializeOtherForm(DataInputView source) throws IOException {
        return source.readByte() == Layout.CONSTANT
                ? plan.shape().habits().constant(String.valueOf(source.readString()))
                : standIns().deserialize(source);
    }

    /** Consumes a null, or the byte before a subclass's value. */
    private boolean startsSubclass(DataInputView source) throws IOException {
        int first = source.peek();
        if (first != 0 && (first != Layout.SUBCLASS || plan.shape().isFinal())) {
            throw corrupt("first byte", first);
        }
        source.skipBytesToRead(first == 0 ? Math.max(1, plan.length()) : 1);
        return first != 0;
    }

    final @Nullable Object copyIrregular(@Nullable Object value) {
        return value == null ? null : subclasses().copy(value);
    }

    @Override
    public final void skip(DataInputView source) throws IOException {
        if (!isIrregular(source)) {
            source.skipBytesToRead(plan.layout().blockLength());
            skipFieldsBefore(plan.layout().slots().size(), source);
        } else if (source.peek() == Layout.CONSTANT || source.peek() == Layout.STAND_IN) {
            skipOtherForm(source, standIns());
        } else if (startsSubclass(source)) {
            subclasses().skip(source);
        }
    }

    public static void skipOtherForm(DataInputView source, TypeSerializer<Object> standIns) throws IOException {
        if (source.readByte() == Layout.CONSTANT) {
            source.skipString();
        } else {
            standIns.skip(source);
        }
    }

    /** From the end of the block, skips the fields that lie before a member's. */
    public final void skipFieldsBefore(int member, DataInputView source) throws IOException {
        for (int i = 0; i < member; i++) {
            if (plan.layout().slots().get(i).primitive() == null) {
                plan.serializerOf(i).skip(source);
            }
        }
    }

    private BuiltinSerializer<Object> subclasses() {
        BuiltinSerializer<Object> known = subclasses;
        if (known == null) {
            known = context.selfDescribing(type);
            subclasses = known;
        }
        return known;
    }

    private BuiltinSerializer<Object> standIns() {
        BuiltinSerializer<Object> known = standIns;
        if (known == null) {
            known = context.selfDescribing(TypeInformation.of(Object.class));
            standIns = known;
        }
        return known;
    }

    final Throwable translateOnRead(RuntimeException cause) {
        return rejected(cause);
    }

    final Throwable translateOnWrite(ClassCastException cause) {
        return new InvalidTypesException("A value does not fit its type, " + type + ": " + cause.getMessage(), cause);
    }
}
