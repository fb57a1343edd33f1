package dev.headrace.datastream.runtime.inspect;

import dev.headrace.serializers.schema.Schema;
import dev.headrace.serializers.schema.Schemas;
import dev.headrace.types.CompositeType;
import dev.headrace.types.GenericTypeInfo;
import dev.headrace.types.SealedTypeInfo;
import dev.headrace.types.SerializerConfig;
import dev.headrace.types.TypeInformation;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Which serializer a type gets, and the parts of it that take a slow way.
 *
 * @param fallbacks a sentence for each such part: its path, the reason and the fix
 */
record SerializerNotes(String serializer, List<String> fallbacks) {
    static SerializerNotes of(TypeInformation<?> type, SerializerConfig config) {
        List<String> fallbacks = new ArrayList<>();
        visit(type, type.toString(), config, new HashSet<>(), fallbacks);
        String serializer = switch (Schemas.kindOf(config.resolve(type))) {
            case CUSTOM -> "custom";
            case FALLBACK -> "Kryo";
            case SELF_DESCRIBING -> "self-describing";
            case POJO, TUPLE, ROW, SEALED -> "generated";
            default -> "built-in";
        };
        return new SerializerNotes(serializer, fallbacks);
    }

    private static void visit(
            TypeInformation<?> declared,
            String path,
            SerializerConfig config,
            Set<TypeInformation<?>> seen,
            List<String> fallbacks) {
        TypeInformation<?> type = config.resolve(declared);
        if (type instanceof GenericTypeInfo<?> generic) {
            // Kryo is no fallback for a class that the user has registered with it.
            if (config.getKryoSerializers().keySet().stream()
                    .noneMatch(chosen -> chosen.isAssignableFrom(type.getTypeClass()))) {
                fallbacks.add(noteOn(generic, path));
            }
        } else if (type instanceof CompositeType<?> composite) {
            String[] names = seen.add(type) ? composite.getFieldNames() : new String[0];
            for (int field = 0; field < names.length; field++) {
                visit(composite.getTypeAt(field), path + "." + names[field], config, seen, fallbacks);
            }
        } else if (type instanceof SealedTypeInfo<?> sealed) {
            sealed.getSubtypes().forEach(subtype -> visit(subtype, subtype.toString(), config, seen, fallbacks));
        } else {
            type.getTypeArguments().forEach(element -> visit(element, path + "[]", config, seen, fallbacks));
        }
    }

    private static String noteOn(GenericTypeInfo<?> type, String path) {
        if (Schemas.kindOf(type) == Schema.Kind.FALLBACK) {
            return "%s goes through Kryo, which is many times slower: %s. Make %s a record or a POJO, or register a TypeInfoFactory for it."
                    .formatted(path, type.getReason(), type);
        }
        return type.isErased()
                ? path
                        + " has no declared type, so each value carries its class. Declare it, or for a lambda's result add .returns(new TypeHint<…>() {})."
                : "%s may be any %s, so each value carries its class. Seal %2$s, or declare the class itself."
                        .formatted(path, type);
    }
}
