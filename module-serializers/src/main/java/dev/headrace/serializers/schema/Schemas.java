package dev.headrace.serializers.schema;

import static java.util.Objects.requireNonNull;

import dev.headrace.memory.DataOutputSerializer;
import dev.headrace.serializers.builtin.SerializerContext;
import dev.headrace.serializers.composite.CompositeSerializer;
import dev.headrace.serializers.composite.Plan;
import dev.headrace.serializers.encoded.EncodedSerializer;
import dev.headrace.serializers.habits.Habits;
import dev.headrace.serializers.shape.Member;
import dev.headrace.types.BasicTypeInfo;
import dev.headrace.types.CollectionTypeInfo;
import dev.headrace.types.CompositeType;
import dev.headrace.types.EncodedTypeInfo;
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
    private final boolean release1;
    private final Map<Object, Integer> positions = new HashMap<>();
    // Each a TypeInformation or the class of a primitive.
    private final List<Object> found = new ArrayList<>();

    private Schemas(SerializerContext context, boolean release1) {
        this.context = context;
        this.release1 = release1;
    }

    public static Schema of(SerializerContext context) {
        return of(context, false);
    }

    /** The schema that release 1 gave the same classes. */
    public static Schema asInRelease1(SerializerContext context) {
        return of(context, true);
    }

    private static Schema of(SerializerContext context, boolean release1) {
        Schemas schemas = new Schemas(context, release1);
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
                                    List.of(),
                                    false));
        }
        return new Schema(nodes);
    }

    /** The schema of one class inside a value that Kryo writes: the names and classes of its fields. */
    public static Schema ofFallback(Class<?> type) {
        return new Schema(List.of(describeFallback(type, false)));
    }

    public static Schema ofFallbackInRelease1(Class<?> type) {
        return new Schema(List.of(describeFallback(type, true)));
    }

    /** The fields that Kryo writes of a class. */
    public static List<Field> fallbackFields(Class<?> type) {
        List<Field> fields = declaredFields(type);
        fields.addAll(Habits.of(type).carried());
        return fields;
    }

    private static List<Field> declaredFields(Class<?> type) {
        List<Field> fields = new ArrayList<>();
        for (PojoField field : new GenericTypeInfo<>(type).getFields()) {
            fields.add(field.getField());
        }
        return fields;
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
        } else if (type instanceof EncodedTypeInfo<?>) {
            return Schema.Kind.ENCODED;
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
        Object resolved = part;
        if (part instanceof TypeInformation<?> type) {
            TypeInformation<?> today = context.config().resolve(type);
            resolved = release1 ? Release1.describe(today) : today;
        }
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
        if (release1 && type instanceof PojoTypeInfo<?> pojo) {
            for (PojoField field : pojo.getFields()) {
                Class<?> declared = field.getField().getType();
                labels.add(labelOf(field.getField()));
                parts.add(positionOf(declared.isPrimitive() ? declared : field.getTypeInformation()));
            }
            return new Schema.Node(
                    kind,
                    type.getTypeClass().getName(),
                    Release1.lengthOf(pojo, context),
                    labels,
                    parts,
                    details,
                    false);
        }
        switch (kind) {
            case FALLBACK -> {
                return describeFallback(type.getTypeClass(), release1);
            }
            case ENCODED ->
                details.addAll(
                        ((EncodedSerializer) context.part(type, "")).encoding().layout());
            case CUSTOM -> details.add(snapshotText(type.createSerializer(context.config())));
            case ENUM -> {
                for (Object constant : type.getTypeClass().getEnumConstants()) {
                    labels.add(((Enum<?>) constant).name());
                }
            }
            case POJO, TUPLE, ROW -> {
                Plan plan = ((CompositeSerializer) context.part(type, "")).plan();
                length = release1 ? Release1.lengthOf(type, context) : plan.length();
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
        boolean revised = kind == Schema.Kind.POJO && Release1.hasRevised(type.getTypeClass());
        return new Schema.Node(kind, type.getTypeClass().getName(), length, labels, parts, details, revised);
    }

    private static Schema.Node describeFallback(Class<?> type, boolean release1) {
        List<String> labels = new ArrayList<>();
        List<String> classes = new ArrayList<>();
        for (Field field : release1 ? declaredFields(type) : fallbackFields(type)) {
            labels.add(labelOf(field));
            classes.add(field.getType().getName());
        }
        boolean revised = !release1 && Release1.hasRevisedInFallback(type);
        return new Schema.Node(Schema.Kind.FALLBACK, type.getName(), -1, labels, List.of(), classes, revised);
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
