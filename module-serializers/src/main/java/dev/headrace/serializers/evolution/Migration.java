package dev.headrace.serializers.evolution;

import static java.util.Objects.requireNonNull;

import dev.headrace.memory.DataInputDeserializer;
import dev.headrace.memory.DataInputView;
import dev.headrace.memory.MalformedDataException;
import dev.headrace.serializers.builtin.BuiltinSerializer;
import dev.headrace.serializers.builtin.DepthGuard;
import dev.headrace.serializers.builtin.ForeignSerializer;
import dev.headrace.serializers.builtin.SerializerContext;
import dev.headrace.serializers.composite.CompositeSerializer;
import dev.headrace.serializers.containers.Containers;
import dev.headrace.serializers.encoded.EncodedSerializer;
import dev.headrace.serializers.encoded.Encoding;
import dev.headrace.serializers.schema.Schema;
import dev.headrace.serializers.schema.Schemas;
import dev.headrace.serializers.shape.Member;
import dev.headrace.serializers.shape.Shape;
import dev.headrace.types.EncodedTypeInfo;
import dev.headrace.types.FormerName;
import dev.headrace.types.GenericTypeInfo;
import dev.headrace.types.InvalidTypesException;
import dev.headrace.types.SealedTypeInfo;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.TypeSerializer;
import dev.headrace.types.TypeSerializerSnapshot;
import java.io.IOException;
import java.lang.reflect.Field;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Plans how bytes of a stored schema are read as today's type, and collects every reason why they cannot be. */
public final class Migration {
    private record Pairing(int position, TypeInformation<?> type) {}

    private final Schema schema;
    private final Skippers skippers;
    private final List<String> problems = new ArrayList<>();
    private final Set<Pairing> begun = new HashSet<>();
    private final Map<Pairing, BuiltinSerializer<Object>> readers = new ConcurrentHashMap<>();

    private Migration(Schema schema, SerializerContext context) {
        this.schema = schema;
        skippers = new Skippers(schema, context);
    }

    /** Today's serializer, if the format is the same. Throws {@link InvalidTypesException} with the account. */
    public static BuiltinSerializer<Object> reader(Schema stored, SerializerContext context) {
        Migration migration = new Migration(stored, context);
        BuiltinSerializer<Object> reader =
                migration.reader(0, context, context.type(), context.type().toString());
        refuseIfAny(migration.problems, context.type().toString());
        return reader;
    }

    static void refuseIfAny(List<String> problems, String subject) {
        if (!problems.isEmpty()) {
            throw new InvalidTypesException(
                    "The stored data cannot be read as " + subject + ":\n- " + String.join("\n- ", problems));
        }
    }

    private BuiltinSerializer<Object> reader(
            int position, SerializerContext owner, TypeInformation<?> type, String path) {
        BuiltinSerializer<Object> current = owner.part(type, "");
        if (schema.from(position).fingerprint() == Schemas.of(current.context()).fingerprint()) {
            return current;
        }
        Pairing pairing = new Pairing(position, type);
        if (begun.add(pairing)) {
            BuiltinSerializer<Object> reader = null;
            try {
                reader = convert(position, current, path);
                if (reader == null) {
                    refuse(path, schema.nodes().get(position).name(), type);
                }
            } catch (InvalidTypesException e) {
                problems.add(path + ": " + e.getMessage());
            }
            readers.put(pairing, reader == null ? current : reader);
        }
        return readers.getOrDefault(
                pairing, new DepthGuard(current.context(), () -> requireNonNull(readers.get(pairing))));
    }

    private void refuse(String path, String stored, Object current) {
        problems.add(path + " was stored as " + stored + " and is now " + current
                + ", which cannot hold every such value. Change it back, or declare a renamed class with @FormerName.");
    }

    private @Nullable BuiltinSerializer<Object> convert(int position, BuiltinSerializer<Object> current, String path) {
        SerializerContext context = current.context();
        Schema.Node node = schema.nodes().get(position);
        Class<?> target = context.type().getTypeClass();
        Schema.Kind kind = Schemas.kindOf(context.type());
        if (node.kind() == Schema.Kind.SELF_DESCRIBING) {
            return fromSelfDescribing(node, current);
        }
        if (node.kind() == Schema.Kind.FALLBACK && target.getName().equals(node.name())) {
            FallbackFields.check(node, target, path, problems);
            return context.part(new GenericTypeInfo<>(target), "");
        }
        if (current instanceof EncodedSerializer encoded) {
            return encoded(position, encoded, path);
        }
        if (kind == Schema.Kind.SELF_DESCRIBING || (kind == Schema.Kind.SEALED && node.kind() != kind)) {
            TypeInformation<?> stored = StoredTypes.describe(
                    schema, position, context.home().getClassLoader(), context.newClassFinder()::admits);
            boolean fits = target.isAssignableFrom(stored.getTypeClass()) && !stored.equals(context.type());
            return fits ? reader(position, context, stored, path) : null;
        }
        if (node.kind() != kind) {
            return null;
        }
        boolean sameClass = FieldMatching.isOrWas(target, node.name());
        return switch (kind) {
            case VALUE -> widened(node, context);
            case ENUM -> sameClass ? constants(node, context, path) : null;
            case POJO, TUPLE, ROW -> sameClass ? composite(node, (CompositeSerializer) current, path) : null;
            case SEALED -> subtypes(node, context, path);
            case ARRAY, OPTIONAL -> container(node, context, path);
            case COLLECTION, MAP ->
                target.isAssignableFrom(StoredTypes.load(node.name(), null)) ? container(node, context, path) : null;
            case CUSTOM -> custom(node, (ForeignSerializer) current);
            default -> null;
        };
    }

    /** Stored values of any class, as one class. Each is checked, since nothing stored says that all of them fit. */
    private static BuiltinSerializer<Object> fromSelfDescribing(Schema.Node node, BuiltinSerializer<Object> current) {
        SerializerContext context = current.context();
        TypeSerializer<Object> stored = context.part(StoredTypes.selfDescribing(node), "");
        return new OldFormatReader(context, source -> current.throughBytes(stored.deserialize(source)));
    }

    private @Nullable BuiltinSerializer<Object> encoded(int position, EncodedSerializer current, String path) {
        SerializerContext context = current.context();
        Schema.Node node = schema.nodes().get(position);
        if (node.kind() == Schema.Kind.ENCODED) {
            Encoding.Reader reader = current.encoding().readerOf(node.name(), node.details());
            return reader == null ? null : new OldFormatReader(context, source -> current.deserialize(source, reader));
        }
        if (node.kind() != Schema.Kind.POJO) {
            return null;
        }
        // As release 1 stored it. Where the type is abstract, it was one of its implementations.
        Class<?> stored =
                StoredTypes.load(node.name(), context.type().getTypeClass().getClassLoader());
        if (!context.type().getTypeClass().isAssignableFrom(stored)
                || !(TypeInformation.of(stored) instanceof EncodedTypeInfo<?> encoded)) {
            return null;
        }
        TypeSerializer<Object> fields = reader(position, context, encoded.byFields(), path);
        UnaryOperator<Object> adoption = Adoption.of(encoded, node.labels(), context);
        return new OldFormatReader(context, source -> {
            Object rebuilt = fields.deserialize(source);
            return rebuilt == null ? null : adoption.apply(rebuilt);
        });
    }

    private static @Nullable BuiltinSerializer<Object> widened(Schema.Node node, SerializerContext context) {
        Class<?> stored = StoredTypes.builtIn(node);
        UnaryOperator<@Nullable Object> conversion =
                Widening.between(stored, context.type().getTypeClass());
        TypeSerializer<Object> reader = context.part(TypeInformation.of(stored), "");
        return conversion == null
                ? null
                : new OldFormatReader(context, source -> conversion.apply(reader.deserialize(source)));
    }

    private static BuiltinSerializer<Object> constants(Schema.Node node, SerializerContext context, String path) {
        Class<?> type = context.type().getTypeClass();
        Map<String, Object> byName = new HashMap<>();
        for (Object constant : type.getEnumConstants()) {
            byName.put(((Enum<?>) constant).name(), constant);
        }
        for (Field field : type.getFields()) {
            FormerName former = field.getAnnotation(FormerName.class);
            for (String name :
                    former == null || node.labels().contains(field.getName()) ? new String[0] : former.value()) {
                byName.put(name, byName.get(field.getName()));
            }
        }
        return new OldFormatReader(context, source -> {
            int number = source.readVarInt();
            return number == 0
                    ? null
                    : present(
                            byName.get(node.labels().get(number - 1)),
                            node.labels().get(number - 1),
                            path);
        });
    }

    private BuiltinSerializer<Object> subtypes(Schema.Node node, SerializerContext context, String path) {
        List<String> names = node.parts().stream()
                .map(part -> schema.nodes().get(part).name())
                .toList();
        Map<Integer, TypeSerializer<Object>> byIndex = new HashMap<>();
        for (TypeInformation<?> subtype : ((SealedTypeInfo<?>) context.type()).getSubtypes()) {
            for (int i = 0; i < names.size(); i++) {
                if (FieldMatching.isOrWas(subtype.getTypeClass(), names.get(i))) {
                    byIndex.put(i, reader(node.parts().get(i), context, subtype, path + "(" + subtype + ")"));
                }
            }
        }
        if (byIndex.isEmpty()) {
            refuse(path, node.name(), context.type());
        }
        return new OldFormatReader(context, source -> {
            int number = source.readVarInt();
            return number == 0
                    ? null
                    : present(byIndex.get(number - 1), names.get(number - 1), path)
                            .deserialize(source);
        });
    }

    /** A constant or subtype may be removed as long as no stored value is of it. */
    private static <T> T present(@Nullable T found, String storedName, String path) throws MalformedDataException {
        if (found == null) {
            throw new MalformedDataException("The stored data holds " + storedName + " at " + path
                    + ", which no longer exists. Put it back, or name it in the @FormerName of its successor.");
        }
        return found;
    }

    private BuiltinSerializer<Object> container(Schema.Node node, SerializerContext context, String path) {
        List<BuiltinSerializer<Object>> contents = new ArrayList<>();
        for (int i = 0; i < node.parts().size(); i++) {
            contents.add(reader(
                    node.parts().get(i),
                    context,
                    context.type().getTypeArguments().get(i),
                    path + "[]"));
        }
        return new OldFormatReader(context, Containers.of(context, contents)::deserialize);
    }

    private BuiltinSerializer<Object> composite(Schema.Node node, CompositeSerializer current, String path) {
        SerializerContext context = current.context();
        Shape shape = current.plan().shape();
        List<FieldMatching.Current> fields = shape.members().stream()
                .map(member -> new FieldMatching.Current(
                        Schemas.labelOf(member),
                        member.carrier().isPrimitive()
                                ? member.carrier()
                                : member.type().getTypeClass(),
                        member.field()))
                .toList();
        List<String> classNames = node.parts().stream()
                .map(part -> schema.nodes().get(part).name())
                .toList();
        int[] targets = FieldMatching.match(node.labels(), classNames, fields, path, problems);

        List<StoredComposite.Route> routes = new ArrayList<>();
        for (int i = 0; i < targets.length; i++) {
            int part = node.parts().get(i);
            routes.add(
                    targets[i] == FieldMatching.REMOVED
                            ? skippers.removed(part)
                            : route(part, context, shape.members().get(targets[i]), targets[i], path));
        }
        StoredComposite stored =
                new StoredComposite(schema, node, routes, current, context.selfDescribing(context.type()));
        if (node.revised() || !shape.habits().hasOtherForms()) {
            return new OldFormatReader(context, stored);
        }
        // Its constants had no names then, and nothing went through its stand-in.
        return new OldFormatReader(context, source -> {
            Object value = stored.read(source);
            return value == null ? null : current.throughBytes(shape.habits().recognize(value));
        });
    }

    private StoredComposite.Route route(
            int position, SerializerContext owner, Member member, int target, String ownerPath) {
        String path = ownerPath + "." + member.name();
        Schema.Node node = schema.nodes().get(position);
        Class<?> stored = StoredComposite.inBlock(node);
        if (stored == null && !member.carrier().isPrimitive()) {
            return new StoredComposite.Route(reader(position, owner, member.type(), path), value -> value, target);
        }
        Class<?> current = member.carrier().isPrimitive()
                ? member.carrier()
                : member.type().getTypeClass();
        UnaryOperator<@Nullable Object> conversion = stored == null ? null : Widening.between(stored, current);
        if (conversion == null) {
            refuse(path, node.name(), current.getName());
            return skippers.removed(position);
        }
        return new StoredComposite.Route(null, conversion, target);
    }

    private static BuiltinSerializer<Object> custom(Schema.Node node, ForeignSerializer current) {
        DataInputView bytes = new DataInputDeserializer(node.details().get(0).getBytes(StandardCharsets.ISO_8859_1));
        try {
            TypeSerializerSnapshot<Object> stored = TypeSerializerSnapshot.readVersionedSnapshot(
                    bytes, current.foreign().getClass().getClassLoader());
            return new ForeignSerializer(current.context(), current.foreign().readerFor(stored));
        } catch (IOException e) {
            throw new InvalidTypesException(String.valueOf(e.getMessage()), e);
        }
    }
}
