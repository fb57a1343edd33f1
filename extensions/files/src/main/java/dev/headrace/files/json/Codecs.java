package dev.headrace.files.json;

import dev.headrace.files.values.Aliases;
import dev.headrace.files.values.Bindings;
import dev.headrace.files.values.Kind;
import dev.headrace.files.values.Spelling;
import dev.headrace.files.values.ValueReader;
import dev.headrace.serializers.binding.RecordBinding;
import dev.headrace.types.CollectionTypeInfo;
import dev.headrace.types.CompositeType;
import dev.headrace.types.InvalidTypesException;
import dev.headrace.types.MapTypeInfo;
import dev.headrace.types.ObjectArrayTypeInfo;
import dev.headrace.types.OptionalTypeInfo;
import dev.headrace.types.TypeInformation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;

/** Builds the codec of a record's type, and of the types inside it. */
public final class Codecs {
    private final Bindings bindings;
    private final Spelling spelling;
    private final boolean allowsMissing;
    private final Map<TypeInformation<?>, ObjectCodec> objects = new HashMap<>();

    public Codecs(Bindings bindings, Spelling spelling, boolean allowsMissing) {
        this.bindings = bindings;
        this.spelling = spelling;
        this.allowsMissing = allowsMissing;
    }

    /** Throws if the type, or one inside it, has no form in JSON. */
    public static void check(TypeInformation<?> type, Bindings bindings) {
        new Codecs(bindings, Spelling.DEFAULT, false).ofRecord(type, Aliases.NONE);
    }

    @SuppressWarnings("unchecked")
    ObjectCodec ofRecord(TypeInformation<?> type, Aliases aliases) {
        RecordBinding<Object> binding = bindings.of((TypeInformation<Object>) type);
        ObjectCodec codec = new ObjectCodec(binding, aliases, allowsMissing);
        objects.put(type, codec);
        for (int field = 0; field < binding.names().size(); field++) {
            String name =
                    type.getTypeClass().getSimpleName() + "." + binding.names().get(field);
            codec.setField(field, of(binding.typeAt(field), name));
        }
        return codec;
    }

    private JsonCodec of(TypeInformation<?> type, String field) {
        Class<?> raw = type.getTypeClass();
        Kind kind = Kind.of(raw);
        if (kind != null) {
            return new ScalarCodec(raw, kind, spelling);
        }
        if (type instanceof CompositeType<?>) {
            ObjectCodec known = objects.get(type);
            return known != null ? known : ofRecord(type, Aliases.NONE);
        }
        if (type instanceof OptionalTypeInfo<?>) {
            return new ContainerCodecs.OfOptional(of(Bindings.contentOf(type), field));
        }
        if (raw.isArray()) {
            TypeInformation<?> component = type instanceof ObjectArrayTypeInfo<?, ?> array
                    ? array.getComponentInfo()
                    : TypeInformation.of(raw.getComponentType());
            return new ContainerCodecs.OfArray(raw.getComponentType(), of(component, field));
        }
        if (type instanceof CollectionTypeInfo<?, ?> collection) {
            JsonCodec element = of(collection.getElementTypeInfo(), field);
            if (raw.isAssignableFrom(ArrayList.class)) {
                return new ContainerCodecs.OfCollection(element, ArrayList::new);
            }
            if (raw.isAssignableFrom(LinkedHashSet.class)) {
                return new ContainerCodecs.OfCollection(element, LinkedHashSet::new);
            }
        }
        if (type instanceof MapTypeInfo<?, ?> map && raw.isAssignableFrom(LinkedHashMap.class)) {
            Class<?> key = map.getKeyTypeInfo().getTypeClass();
            Kind keyKind = Kind.of(key);
            if (keyKind != null) {
                return new ContainerCodecs.OfMap(
                        keyKind, new ValueReader(key, spelling), of(map.getValueTypeInfo(), field));
            }
        }
        throw new InvalidTypesException(("The field %s holds a %s, which has no form in JSON. Use values, records, "
                        + "POJOs, Optional, arrays, List, Set, and Map with a value as its key.")
                .formatted(field, type));
    }
}
