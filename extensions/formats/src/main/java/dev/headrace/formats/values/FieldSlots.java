package dev.headrace.formats.values;

import dev.headrace.serializers.binding.RecordBinding;
import dev.headrace.types.CompositeType;
import dev.headrace.types.OptionalTypeInfo;
import dev.headrace.types.TypeInformation;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The fields of a type by their own names, as its {@link TypeInformation} lists them. It needs nothing of Jackson. */
public final class FieldSlots<T> implements RecordSlots<T> {
    private final RecordBinding<T> binding;
    private final boolean allowsMissing;
    private final List<Slot> slots = new ArrayList<>();
    private final int[] optionals;

    /** Without {@code allowsMissing}, only an {@code Optional} may be left out. */
    public FieldSlots(RecordBinding<T> binding, boolean allowsMissing) {
        this.binding = binding;
        this.allowsMissing = allowsMissing;
        List<Integer> found = new ArrayList<>();
        for (String name : binding.names()) {
            TypeInformation<?> declared = binding.typeAt(slots.size());
            Class<?> type = contentOf(declared);
            if (declared instanceof OptionalTypeInfo<?>) {
                found.add(slots.size());
            } else if (binding.isPrimitive(slots.size())) {
                type = MethodType.methodType(type).unwrap().returnType();
            }
            slots.add(new Slot(name, List.of(), type, declared instanceof OptionalTypeInfo<?>, false, null));
        }
        optionals = found.stream().mapToInt(Integer::intValue).toArray();
    }

    /** Whether each field holds one value of a {@link Kind}, and nothing is said to Jackson of any. */
    public static boolean arePlain(TypeInformation<?> type) {
        if (!(type instanceof CompositeType<?> composite)) {
            return false;
        }
        for (int field = 0; field < composite.getArity(); field++) {
            if (!Annotations.isPlainValue(contentOf(composite.getTypeAt(field)))) {
                return false;
            }
        }
        return Annotations.within(type.getTypeClass()).isEmpty();
    }

    /** The class of what an {@code Optional} holds, or of the type itself. */
    public static Class<?> contentOf(TypeInformation<?> type) {
        return (type instanceof OptionalTypeInfo<?> ? type.getTypeArguments().get(0) : type).getTypeClass();
    }

    @Override
    public List<Slot> list() {
        return slots;
    }

    @Override
    public List<String> missing(byte[] given) {
        List<String> names = new ArrayList<>();
        for (int i = 0; i < given.length; i++) {
            Slot slot = slots.get(i);
            if (given[i] == 0
                    && !slot.optional()
                    && (!allowsMissing || slot.type().isPrimitive())) {
                names.add(slot.name());
            }
        }
        return names;
    }

    @Override
    public T create(@Nullable Object[] values, byte[] given) {
        for (int slot : optionals) {
            values[slot] = given[slot] == 0 ? Optional.empty() : values[slot];
        }
        return binding.create(values);
    }
}
