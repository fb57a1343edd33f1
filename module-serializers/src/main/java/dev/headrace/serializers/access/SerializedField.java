package dev.headrace.serializers.access;

import dev.headrace.memory.DataInputView;
import dev.headrace.serializers.builtin.BuiltinSerializer;
import dev.headrace.serializers.builtin.DepthGuard;
import dev.headrace.serializers.composite.CompositeSerializer;
import dev.headrace.serializers.composite.Layout;
import dev.headrace.serializers.composite.Plan;
import dev.headrace.types.FieldAccessor;
import dev.headrace.types.FieldReader;
import dev.headrace.types.TypeInformation;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Finds a field in serialized bytes: in the block by its offset, and after it by skipping those before. */
public final class SerializedField implements FieldReader<Object> {
    private final BuiltinSerializer<Object> owner;
    private final FieldAccessor<Object, Object> accessor;
    private final Layout.Slot slot;
    private final @Nullable SerializedField rest;

    /** The field at a path such as {@code customer.age}, in what {@code owner} writes. */
    public SerializedField(BuiltinSerializer<Object> owner, String path) {
        this.owner = owner instanceof DepthGuard guard ? guard.guarded() : owner;
        int dot = path.indexOf('.');
        int position = FieldAccessors.positionOf(this.owner.context().type(), dot < 0 ? path : path.substring(0, dot));
        accessor = FieldAccessors.generate(plan().shape(), position);
        slot = plan().layout().slots().get(position);
        rest = dot < 0
                ? null
                : new SerializedField(owner.context().part(accessor.fieldType(), ""), path.substring(dot + 1));
    }

    private Plan plan() {
        return ((CompositeSerializer) owner).plan();
    }

    public TypeInformation<?> fieldType() {
        return rest == null ? accessor.fieldType() : rest.fieldType();
    }

    /** The same field of an object. */
    public Object get(@Nullable Object value) {
        Object field = BuiltinSerializer.orNull(value == null ? null : accessor.get(value));
        return rest == null ? field : rest.get(field);
    }

    @Override
    public Object read(DataInputView source) throws IOException {
        int start = source.take(0);
        Object field = find(source);
        source.rewindTo(start);
        return field;
    }

    private Object find(DataInputView source) throws IOException {
        if (CompositeSerializer.isIrregular(source)) {
            return get(owner.deserialize(source));
        }
        int block = source.take(plan().layout().blockLength());
        if (slot.primitive() != null) {
            return BuiltinSerializer.orNull(slot.read(source.array(), block));
        }
        ((CompositeSerializer) owner).skipFieldsBefore(slot.member(), source);
        return rest == null ? plan().serializerOf(slot.member()).deserialize(source) : rest.find(source);
    }
}
