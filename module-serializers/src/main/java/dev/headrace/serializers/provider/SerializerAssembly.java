package dev.headrace.serializers.provider;

import dev.headrace.memory.MalformedDataException;
import dev.headrace.serializers.builtin.BuiltinSerializer;
import dev.headrace.serializers.builtin.ChoiceSerializer;
import dev.headrace.serializers.builtin.ClassFinder;
import dev.headrace.serializers.builtin.DeclaredClasses;
import dev.headrace.serializers.builtin.DepthGuard;
import dev.headrace.serializers.builtin.ForeignSerializer;
import dev.headrace.serializers.builtin.Primitive;
import dev.headrace.serializers.builtin.PrimitiveArraySerializer;
import dev.headrace.serializers.builtin.SerializerContext;
import dev.headrace.serializers.builtin.StringSerializer;
import dev.headrace.serializers.builtin.ValueSerializer;
import dev.headrace.serializers.composite.SealedSerializer;
import dev.headrace.serializers.composite.SerializerGenerator;
import dev.headrace.serializers.containers.Containers;
import dev.headrace.serializers.copies.ClassCopies;
import dev.headrace.serializers.dynamic.SelfDescribingSerializer;
import dev.headrace.serializers.dynamic.UntypedRowSerializer;
import dev.headrace.serializers.encoded.EncodedSerializer;
import dev.headrace.serializers.evolution.Migration;
import dev.headrace.serializers.evolution.SchemaSnapshot;
import dev.headrace.serializers.schema.KnownSchemas;
import dev.headrace.serializers.schema.Schema;
import dev.headrace.serializers.schema.Schemas;
import dev.headrace.serializers.shape.Shapes;
import dev.headrace.types.CompositeType;
import dev.headrace.types.InvalidTypesException;
import dev.headrace.types.PojoTypeInfo;
import dev.headrace.types.Row;
import dev.headrace.types.SealedTypeInfo;
import dev.headrace.types.SerializerConfig;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.TypeSerializer;
import dev.headrace.types.TypeSerializerSnapshot;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Builds the serializer of one type out of those of its parts, and stays with it as its context. */
final class SerializerAssembly implements SerializerContext {
    private final TypeInformation<?> type;
    private final SerializerConfig config;
    private final String path;
    private final Class<?> home;
    private final Map<Long, BuiltinSerializer<Object>> readers = new ConcurrentHashMap<>();

    // The types being built around this one. Emptied afterwards, since they may belong to a shorter-lived loader.
    private volatile List<TypeInformation<?>> enclosing = List.of();

    private SerializerAssembly(
            TypeInformation<?> type, SerializerConfig config, String path, @Nullable Class<?> owner) {
        this.type = config.resolve(type);
        this.config = config;
        this.path = path;
        home = TypeCache.home(this.type, config, owner);
    }

    static BuiltinSerializer<Object> serializer(TypeInformation<?> type, SerializerConfig config) {
        return new SerializerAssembly(type, config.copy(), type.toString(), null).serializer(List.of());
    }

    @Override
    public TypeInformation<?> type() {
        return type;
    }

    @Override
    public SerializerConfig config() {
        return config;
    }

    @Override
    public String path() {
        return path;
    }

    @Override
    public Class<?> home() {
        return home;
    }

    @Override
    public ClassFinder newClassFinder() {
        List<TypeInformation<?>> restriction = config.getRestriction();
        if (restriction == null) {
            return new ClassFinder(home, null);
        }
        TypeInformation<?> any = TypeInformation.of(Object.class);
        return new ClassFinder(home, (DeclaredClasses) TypeCache.get(
                TypeCache.home(any, config, null), any, "declared", config, () -> new DeclaredClasses(restriction)));
    }

    @Override
    public BuiltinSerializer<Object> part(TypeInformation<?> partType, String step) {
        SerializerAssembly part = new SerializerAssembly(partType, config, path + step, home);
        List<TypeInformation<?>> around = enclosing;
        // Any cycle passes through a class or a sealed type, so that is where it is cut.
        if ((part.type instanceof PojoTypeInfo<?> || part.type instanceof SealedTypeInfo<?>)
                && around.contains(part.type)) {
            return new DepthGuard(part, () -> part.serializer(List.of()));
        }
        return part.serializer(around);
    }

    @Override
    @SuppressWarnings("unchecked")
    public BuiltinSerializer<Object> selfDescribing(TypeInformation<?> declared) {
        SerializerAssembly place = new SerializerAssembly(declared, config, path, home);
        return (BuiltinSerializer<Object>)
                TypeCache.get(place.home, place.type, "subtypes", config, () -> new SelfDescribingSerializer(place));
    }

    @Override
    public TypeSerializerSnapshot<Object> snapshot() {
        return new SchemaSnapshot(this);
    }

    @Override
    public BuiltinSerializer<Object> readerFor(TypeSerializerSnapshot<?> stored) {
        return readerFor(SchemaSnapshot.schemaOf(stored));
    }

    @Override
    public BuiltinSerializer<Object> readerFor(long fingerprint) throws MalformedDataException {
        try {
            if (!KnownSchemas.has(fingerprint)) {
                // Nobody needed a snapshot for a class that had not changed.
                KnownSchemas.add(Schemas.asInRelease1(this));
            }
            return readerFor(KnownSchemas.get(fingerprint, type.toString()));
        } catch (InvalidTypesException e) {
            throw new MalformedDataException(String.valueOf(e.getMessage()), e);
        }
    }

    private BuiltinSerializer<Object> readerFor(Schema stored) {
        return readers.computeIfAbsent(stored.fingerprint(), any -> Migration.reader(stored, this));
    }

    @SuppressWarnings("unchecked")
    private BuiltinSerializer<Object> serializer(List<TypeInformation<?>> around) {
        return (BuiltinSerializer<Object>) TypeCache.get(home, type, "serializer", config, () -> {
            List<TypeInformation<?>> withThis = new ArrayList<>(around);
            withThis.add(type);
            enclosing = withThis;
            try {
                return create();
            } finally {
                enclosing = List.of();
            }
        });
    }

    @SuppressWarnings("unchecked")
    private Object create() {
        return switch (Schemas.kindOf(type)) {
            case VALUE -> basic();
            case ENUM -> new ChoiceSerializer(this);
            case POJO, TUPLE, ROW -> SerializerGenerator.generate(Shapes.of((CompositeType<?>) type), this);
            case PRIMITIVE_ARRAY -> ClassCopies.create(PrimitiveArraySerializer.class, this);
            case ARRAY, COLLECTION, MAP, OPTIONAL -> Containers.of(this, contents());
            case SEALED -> ClassCopies.create(SealedSerializer.class, this, subtypes());
            case SELF_DESCRIBING ->
                type.getTypeClass() == Row.class ? new UntypedRowSerializer(this) : selfDescribing(type);
            case ENCODED -> new EncodedSerializer(this);
            case FALLBACK -> new ForeignSerializer(this, Fallbacks.serializer(this));
            case CUSTOM -> new ForeignSerializer(this, (TypeSerializer<Object>) type.createSerializer(config));
        };
    }

    private Object basic() {
        Class<?> basic = type.getTypeClass();
        if (basic == String.class) {
            return new StringSerializer(this);
        }
        if (Primitive.in(basic) != null) {
            return SerializerGenerator.generate(Shapes.ofBox(type), this);
        }
        return basic == Void.class ? new ChoiceSerializer(this) : ClassCopies.create(ValueSerializer.class, this);
    }

    private List<BuiltinSerializer<Object>> contents() {
        List<BuiltinSerializer<Object>> serializers = new ArrayList<>();
        for (TypeInformation<?> argument : type.getTypeArguments()) {
            serializers.add(part(argument, "[]"));
        }
        return serializers;
    }

    private BuiltinSerializer<?>[] subtypes() {
        List<BuiltinSerializer<?>> serializers = new ArrayList<>();
        for (TypeInformation<?> subtype : ((SealedTypeInfo<?>) type).getSubtypes()) {
            serializers.add(part(subtype, "(" + subtype.getTypeClass().getSimpleName() + ")"));
        }
        return serializers.toArray(new BuiltinSerializer<?>[0]);
    }
}
