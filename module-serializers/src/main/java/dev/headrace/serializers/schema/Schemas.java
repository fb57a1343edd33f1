package dev.headrace.serializers.schema;

import static java.util.Objects.requireNonNull;

import dev.headrace.memory.DataOutputSerializer;
import dev.headrace.serializers.builtin.SerializerContext;
import dev.headrace.serializers.composite.CompositeSerializer;
import dev.headrace.serializers.composite.Plan;
import dev.headrace.serializers.shape.Member;
import dev.headrace.types.BasicTypeInfo;
import dev.headrace.types.CollectionTypeInfo;
import dev.headrace.types.CompositeType;
import dev.headrace.types.EnumTypeInfo;
import dev.headrace.types.GenericTypeInfo;
import dev.headrace.types.MapTypeInfo;
import dev.headrace.types.OptionalTypeInfo;
import dev.headrace.types.PojoField;
import dev.headrace.types.PojoTypeInfo;
import dev.headrace.types.PrimitiveArrayTypeInfo;
import dev.headrace.types.Row;
import dev.headrace.types.SealedTypeInfo;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.TypeSerializer;
import dev.headrace.types.TypeSerializerSnapshot;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Works out the {@link Schema} of a serializer. */
public final class Schemas {
    private final SerializerContext context;
    private final Map<Object, Integer> positions = new HashMap<>();
    // Each a TypeInformation or the class of a primitive.
    private final List<Object> found = new ArrayList<>();

    private Schemas(SerializerContext context) {
        this.context = context;
    }

    public static Schema of(SerializerContext context) {
        Schemas schemas = new Schemas(context);
        schemas.positionOf(context.type());
        List<Schema.Node> nodes = new ArrayList<>();
        while (nodes.size() < schemas.found.size()) {
            Object next = schemas.found.get(nodes.size());
            nodes.add(
                    next instanceof TypeInformation<?> type
                            ? schemas.describe(type)
                            : new Schema.Node(
                                    Schema.Kind.VALUE,
                                    ((Class<?>) next).getName(),
                                    -1,
                                    List.of(),
                                    List.of(),
                                    List.of()));
        }
        return new Schema(nodes);
    }

    /** The schema of one class inside a value that Kryo writes: the names and classes of its fields. */
    public static Schema ofFallback(Class<?> type) {
        return new Schema(List.of(describeFallback(type)));
    }

    public static Schema.Kind kindOf(TypeInformation<?> type) {
        if (type.isCustom()) {
            return Schema.Kind.CUSTOM;
        } else if (type instanceof BasicTypeInfo<?>) {
            return Schema.Kind.VALUE;
        } else if (type instanceof CompositeType<?>) {
            return type instanceof PojoTypeInfo<?>
                    ? Schema.Kind.POJO
                    : type.isTupleType() ? Schema.Kind.TUPLE : Schema.Kind.ROW;
        } else if (type instanceof EnumTypeInfo<?>) {
            return Schema.Kind.ENUM;
        } else if (type.getTypeClass().isArray() && !(type instanceof GenericTypeInfo<?>)) {
            return type instanceof PrimitiveArrayTypeInfo<?> ? Schema.Kind.PRIMITIVE_ARRAY : Schema.Kind.ARRAY;
        } else if (type instanceof CollectionTypeInfo<?, ?>) {
            return Schema.Kind.COLLECTION;
        } else if (type instanceof MapTypeInfo<?, ?>) {
            return Schema.Kind.MAP;
        } else if (type instanceof OptionalTypeInfo<?>) {
            return Schema.Kind.OPTIONAL;
        } else if (type instanceof SealedTypeInfo<?>) {
            return Schema.Kind.SEALED;
        }
        Class<?> generic = type.getTypeClass();
        boolean open = generic == Object.class || generic == Row.class || Modifier.isAbstract(generic.getModifiers());
        return open ? Schema.Kind.SELF_DESCRIBING : Schema.Kind.FALLBACK;
    }

    /** A field's name after that of its class, which tells it from one that it hides. */
    public static String labelOf(Field field) {
        return field.getDeclaringClass().getSimpleName() + "." + field.getName();
    }

    public static String labelOf(Member member) {
        Field field = member.field();
        return field == null ? "." + member.name() : labelOf(field);
    }

    private int positionOf(Object part) {
        Object resolved =
                part instanceof TypeInformation<?> type ? context.config().resolve(type) : part;
        if (positions.putIfAbsent(resolved, found.size()) == null) {
            found.add(resolved);
        }
        return requireNonNull(positions.get(resolved));
    }

    private Schema.Node describe(TypeInformation<?> type) {
        Schema.Kind kind = kindOf(type);
        List<String> labels = new ArrayList<>();
        List<Integer> parts = new ArrayList<>();
        List<String> details = new ArrayList<>();
        int length = -1;
        switch (kind) {
            case FALLBACK -> {
                return describeFallback(type.getTypeClass());
            }
            case CUSTOM -> details.add(snapshotText(type.createSerializer(context.config())));
            case ENUM -> {
                for (Object constant : type.getTypeClass().getEnumConstants()) {
                    labels.add(((Enum<?>) constant).name());
                }
            }
            case POJO, TUPLE, ROW -> {
                Plan plan = ((CompositeSerializer) context.part(type, "")).plan();
                length = plan.length();
                for (Member member : plan.shape().members()) {
                    labels.add(labelOf(member));
                    parts.add(positionOf(member.carrier().isPrimitive() ? member.carrier() : member.type()));
                }
            }
            default -> {
                for (TypeInformation<?> part :
                        type instanceof SealedTypeInfo<?> sealed ? sealed.getSubtypes() : type.getTypeArguments()) {
                    parts.add(positionOf(part));
                }
            }
        }
        return new Schema.Node(kind, type.getTypeClass().getName(), length, labels, parts, details);
    }

    private static Schema.Node describeFallback(Class<?> type) {
        List<String> labels = new ArrayList<>();
        List<String> classes = new ArrayList<>();
        for (PojoField field : new GenericTypeInfo<>(type).getFields()) {
            labels.add(labelOf(field.getField()));
            classes.add(field.getField().getType().getName());
        }
        return new Schema.Node(Schema.Kind.FALLBACK, type.getName(), -1, labels, List.of(), classes);
    }

    private static String snapshotText(TypeSerializer<?> custom) {
        DataOutputSerializer out = new DataOutputSerializer(64);
        try {
            TypeSerializerSnapshot.writeVersionedSnapshot(out, custom.snapshotConfiguration());
        } catch (IOException e) {
            throw new UncheckedIOException(
                    "Cannot write the snapshot of " + custom.getClass().getName() + ".", e);
        }
        return new String(out.getCopyOfBuffer(), StandardCharsets.ISO_8859_1);
    }
}
