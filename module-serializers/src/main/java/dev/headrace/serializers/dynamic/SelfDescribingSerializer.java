package dev.headrace.serializers.dynamic;

import dev.headrace.memory.DataInputView;
import dev.headrace.memory.DataOutputSerializer;
import dev.headrace.memory.DataOutputView;
import dev.headrace.memory.LittleEndian;
import dev.headrace.memory.MalformedDataException;
import dev.headrace.serializers.builtin.BuiltinSerializer;
import dev.headrace.serializers.builtin.ClassFinder;
import dev.headrace.serializers.builtin.DepthGuard;
import dev.headrace.serializers.builtin.SerializerContext;
import dev.headrace.serializers.bytecode.PerClass;
import dev.headrace.serializers.containers.ContainerKind;
import dev.headrace.serializers.schema.KnownSchemas;
import dev.headrace.serializers.schema.Schema;
import dev.headrace.serializers.schema.Schemas;
import dev.headrace.types.EnumTypeInfo;
import dev.headrace.types.InvalidTypesException;
import dev.headrace.types.TypeExtractor;
import dev.headrace.types.TypeInformation;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Collection;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Writes any subtype of a declared type: a tag, or the fingerprint of its schema and its class's name, and then the
 * value as that class's own serializer writes it.
 */
public final class SelfDescribingSerializer extends BuiltinSerializer<Object> {
    private static final long serialVersionUID = 1L;

    private static final int CACHE_SLOTS = 64;

    /** How the values of one class are written. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Form(
            Class<?> runtimeClass, int tag, long fingerprint, byte[] header, BuiltinSerializer<Object> body) {}

    private final boolean takesAnything;
    private final transient ClassFinder classes;
    private final transient Map<Class<?>, Form> longLived = new ConcurrentHashMap<>();
    private final transient ClassValue<Form> shortLived = new ClassValue<>() {
        @Override
        protected Form computeValue(Class<?> type) {
            return describe(type, type);
        }
    };

    // Caches of long-lived forms. Threads race on them freely, since a form's fields are final.
    private final transient @Nullable Form[] byClass = new Form[CACHE_SLOTS];
    private final transient @Nullable Form[] byFingerprint = new Form[CACHE_SLOTS];
    private final transient @Nullable Form[] byTag = new Form[Byte.MAX_VALUE + 1];

    public SelfDescribingSerializer(SerializerContext context) {
        super(context);
        takesAnything = type.getTypeClass() == Object.class;
        classes = context.newClassFinder();
    }

    @Override
    public void serialize(@Nullable Object value, DataOutputView target) throws IOException {
        if (value instanceof String text && takesAnything) {
            target.write(TaggedClasses.STRING);
            target.writeString(text);
        } else if (value instanceof Long number && takesAnything) {
            int start = target.claim(1 + Long.BYTES);
            target.array()[start] = TaggedClasses.LONG;
            LittleEndian.putLong(target.array(), start + 1, number);
        } else if (value instanceof Integer number && takesAnything) {
            int start = target.claim(1 + Integer.BYTES);
            target.array()[start] = TaggedClasses.INTEGER;
            LittleEndian.putInt(target.array(), start + 1, number);
        } else {
            serializeByForm(value, target);
        }
    }

    private void serializeByForm(@Nullable Object value, DataOutputView target) throws IOException {
        if (value == null) {
            target.write(TaggedClasses.NULL);
            return;
        }
        Form form = formOf(value);
        if (form.tag() == TaggedClasses.NAMED) {
            target.write(form.header());
        } else {
            target.write(form.tag());
        }
        // These two have the form of the fast path in every place.
        if (form.tag() == TaggedClasses.LONG) {
            target.writeLong(Long.reverseBytes((Long) value));
        } else if (form.tag() == TaggedClasses.INTEGER) {
            target.writeInt(Integer.reverseBytes((Integer) value));
        } else {
            form.body().serialize(value, target);
        }
    }

    @Override
    public Object deserialize(DataInputView source) throws IOException {
        int tag = source.readByte();
        if (!takesAnything && tag != TaggedClasses.NULL && tag != TaggedClasses.NAMED) {
            formOf(tag);
        }
        return switch (tag) {
            case TaggedClasses.NULL -> orNull(null);
            case TaggedClasses.STRING -> orNull(source.readString());
            case TaggedClasses.INTEGER -> LittleEndian.getInt(source.array(), source.take(Integer.BYTES));
            case TaggedClasses.LONG -> LittleEndian.getLong(source.array(), source.take(Long.BYTES));
            default -> readerOf(tag, source).deserialize(source);
        };
    }

    @Override
    public void skip(DataInputView source) throws IOException {
        int tag = source.readByte();
        if (tag == TaggedClasses.INTEGER || tag == TaggedClasses.LONG) {
            source.skipBytesToRead(tag == TaggedClasses.LONG ? Long.BYTES : Integer.BYTES);
        } else if (tag != TaggedClasses.NULL) {
            readerOf(tag, source).skip(source);
        }
    }

    @Override
    public Object copy(@Nullable Object value) {
        if (value == null || value instanceof String || value instanceof Long || value instanceof Integer) {
            return orNull(value);
        }
        return formOf(value).body().copy(value);
    }

    @Override
    public int weigh(@Nullable Object value) {
        return value == null ? 0 : formOf(value).body().weigh(value);
    }

    private Form formOf(Object value) {
        Class<?> actual = value.getClass();
        Form form = byClass[System.identityHashCode(actual) & (CACHE_SLOTS - 1)];
        return form != null && form.runtimeClass() == actual ? form : findForm(value);
    }

    private Form findForm(Object value) {
        Class<?> actual = value.getClass();
        if (!type.getTypeClass().isInstance(value)) {
            throw new InvalidTypesException(
                    "A " + actual.getName() + " was given where the type is " + type + ", at " + context.path() + ".");
        }
        boolean foreign = (value instanceof Collection<?> || value instanceof Map<?, ?>)
                && ContainerKind.of(value) == ContainerKind.FOREIGN;
        Class<?> described = foreign ? actual : TypeExtractor.classOf(value);
        Form form = formOf(actual, type.getTypeClass().isAssignableFrom(described) ? described : actual);
        if (PerClass.outlives(actual, context.home())) {
            byClass[System.identityHashCode(actual) & (CACHE_SLOTS - 1)] = form;
        } else {
            classes.remember(described);
        }
        return form;
    }

    private Form formOf(Class<?> actual, Class<?> described) {
        if (!PerClass.outlives(described, context.home())) {
            return shortLived.get(described);
        }
        Form form = longLived.get(actual);
        if (form == null) {
            form = describe(actual, described);
            longLived.put(actual, form);
        }
        return form;
    }

    private Form describe(Class<?> actual, Class<?> described) {
        if (described.isHidden()) {
            throw new InvalidTypesException("Cannot serialize " + context.path()
                    + ": it holds a lambda. Use a record, an enum or a named class.");
        }
        int tag = TaggedClasses.tagOf(described);
        TypeInformation<?> subtype = tag == TaggedClasses.NAMED
                ? TypeExtractor.getForSubclass(type, described)
                : TypeExtractor.getForClass(described);
        BuiltinSerializer<Object> body = context.part(subtype, "(" + described.getSimpleName() + ")");
        BuiltinSerializer<Object> guarded = subtype.isBasicType() || subtype instanceof EnumTypeInfo<?>
                ? body
                : new DepthGuard(body.context(), () -> body);
        if (body instanceof SelfDescribingSerializer) {
            throw new InvalidTypesException(
                    "Cannot serialize " + context.path() + ": a plain " + described.getName() + " has no content.");
        }
        if (tag != TaggedClasses.NAMED && body.context().type().equals(subtype)) {
            return new Form(actual, tag, 0, new byte[0], guarded);
        }
        Schema schema = Schemas.of(body.context());
        KnownSchemas.add(type.getTypeClass().getName(), schema);
        DataOutputSerializer header = new DataOutputSerializer(64);
        try {
            header.write(TaggedClasses.NAMED);
            header.writeLong(schema.fingerprint());
            header.writeString(described.getName());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return new Form(actual, TaggedClasses.NAMED, schema.fingerprint(), header.getCopyOfBuffer(), guarded);
    }

    private BuiltinSerializer<Object> readerOf(int tag, DataInputView source) throws IOException {
        if (tag != TaggedClasses.NAMED) {
            return formOf(tag).body();
        }
        long fingerprint = source.readLong();
        Form form = byFingerprint[(int) fingerprint & (CACHE_SLOTS - 1)];
        if (form != null && form.fingerprint() == fingerprint) {
            source.skipString();
            return form.body();
        }
        return findReader(fingerprint, String.valueOf(source.readString()));
    }

    private BuiltinSerializer<Object> findReader(long fingerprint, String name) throws IOException {
        Class<?> named = classes.find(name, type.getTypeClass());
        Form form;
        try {
            form = formOf(named, named);
        } catch (InvalidTypesException e) {
            throw rejected(e);
        }
        if (form.fingerprint() != fingerprint || form.tag() != TaggedClasses.NAMED) {
            BuiltinSerializer<Object> migrating = form.body().context().readerFor(fingerprint);
            return new DepthGuard(migrating.context(), () -> migrating);
        }
        if (PerClass.outlives(named, context.home())) {
            byFingerprint[(int) fingerprint & (CACHE_SLOTS - 1)] = form;
        }
        return form.body();
    }

    private Form formOf(int tag) throws MalformedDataException {
        Form form = tag < 0 ? null : byTag[tag];
        if (form == null) {
            String name = TaggedClasses.nameOf(tag);
            if (name == null) {
                throw corrupt("tag", tag);
            }
            Class<?> tagged = classes.find(name, type.getTypeClass());
            form = formOf(tagged, tagged);
            byTag[tag] = form;
        }
        return form;
    }
}
