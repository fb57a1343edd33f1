package dev.headrace.serializers.encoded.avro;

import static java.util.Objects.requireNonNull;

import dev.headrace.memory.DataInputDeserializer;
import dev.headrace.memory.DataInputView;
import dev.headrace.memory.DataOutputView;
import dev.headrace.serializers.encoded.Encoding;
import dev.headrace.types.InvalidTypesException;
import dev.headrace.types.SerializerConfig;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.apache.avro.Conversion;
import org.apache.avro.Schema;
import org.apache.avro.SchemaCompatibility;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.specific.SpecificData;
import org.jspecify.annotations.Nullable;

/**
 * The values of one schema: the bits of their {@link Writing#choices choices}, after a varint count of those bytes, then
 * Avro's binary encoding. Avro's own reader would change the classes of strings, and believe any length.
 *
 * <p><b>Thread:</b> any number at once.
 */
final class Datums {
    private final Schema schema;
    private final Model model;
    private final SerializerConfig config;
    private final int maxDepth;
    private final Map<String, Datum> records = new HashMap<>();
    private final Datum root;
    private @Nullable String causeOfVariety;
    private boolean ignoresFields;

    Datums(Schema schema, Model model, SerializerConfig config) {
        this.schema = schema;
        this.model = model;
        this.config = config;
        maxDepth = config.getMaxDepth();
        root = compile(schema, false);
    }

    private Datum compile(Schema type, boolean inUnion) {
        Conversion<?> conversion = model.conversionOf(type);
        if (conversion == null) {
            return compileRaw(type, inUnion, false);
        }
        if (inUnion || !model.isGenerated()) {
            causeOfVariety = "a " + type.getLogicalType().getName() + " in it may be converted or not";
        }
        return new Scalars.Logical(type, conversion, compileRaw(type, inUnion, true));
    }

    private Datum compileRaw(Schema type, boolean inUnion, boolean converted) {
        return switch (type.getType()) {
            case RECORD -> record(type);
            case ENUM -> new Scalars.Symbol(type, model.classOf(type));
            case FIXED -> {
                Class<?> generated = converted ? null : model.classOf(type);
                yield new Scalars.Fixed(type, generated == null ? null : Model.maker(generated));
            }
            case STRING -> text(type, SpecificData.CLASS_PROP, inUnion, converted);
            case ARRAY -> new Composites.Sequence(type, compile(type.getElementType(), false), model.isGenerated());
            case MAP -> {
                Datum key = text(type, SpecificData.KEY_CLASS_PROP, false, false);
                Datum content = compile(type.getValueType(), false);
                causeOfVariety = "equal maps in it may differ in their order";
                yield new Composites.Mapping(key, content);
            }
            case UNION -> {
                boolean onlyNullable = type.getTypes().size() <= 2 && type.isNullable();
                yield new Composites.Union(type.getTypes().stream()
                        .map(branch -> compile(branch, !onlyNullable))
                        .toList());
            }
            default -> Scalars.Primitive.valueOf(type.getType().name());
        };
    }

    private Datum text(Schema type, String classProperty, boolean inUnion, boolean converted) {
        Class<?> stringable = model.classIn(type, classProperty);
        if (stringable != null) {
            return new Scalars.Stringable(stringable);
        }
        boolean java = "String".equals(type.getProp(GenericData.STRING_PROP));
        if (!converted && (!java || inUnion || !model.isGenerated())) {
            causeOfVariety = "a string in it may be a String or a Utf8";
        }
        return new Scalars.Text(java);
    }

    private Datum record(Schema type) {
        Datum known = records.get(type.getFullName());
        if (known != null) {
            return known;
        }
        Composites.Fields record = new Composites.Fields(type, model.classOf(type));
        records.put(type.getFullName(), record);
        for (Schema.Field field : type.getFields()) {
            record.fields[field.pos()] = compile(field.schema(), false);
            if (field.order() == Schema.Field.Order.IGNORE) {
                ignoresFields = true;
                causeOfVariety = "its equals ignores " + field.name();
            }
        }
        return record;
    }

    Schema schema() {
        return schema;
    }

    @Nullable
    String causeOfVariety() {
        return causeOfVariety;
    }

    /** Writes the length, the header and the value. */
    void write(byte[] header, Object value, DataOutputView target) throws IOException {
        Writing writing = new Writing(false, maxDepth);
        root.write(value, writing);
        byte[] choices = writing.choices.toByteArray();
        int countLength = (Integer.SIZE - 1 - Integer.numberOfLeadingZeros(choices.length | 1)) / 7 + 1;
        Encoding.writeLength(header.length + countLength + choices.length + writing.out.length(), target);
        target.write(header);
        target.writeVarInt(choices.length);
        target.write(choices);
        target.write(writing.out.getSharedBuffer(), 0, writing.out.length());
    }

    Object read(DataInputView frame) throws IOException {
        return requireNonNull(root.read(begin(frame)));
    }

    private Reading begin(DataInputView frame) throws IOException {
        int length = frame.readVarInt();
        return new Reading(frame, BitSet.valueOf(ByteBuffer.wrap(frame.array(), frame.take(length), length)), maxDepth);
    }

    Object copy(Object value) {
        return root.copy(value, maxDepth);
    }

    byte[] keyBytes(byte[] header, Object value) {
        Writing writing = new Writing(true, maxDepth);
        try {
            writing.out.write(header);
            root.write(value, writing);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return writing.out.getCopyOfBuffer();
    }

    boolean ignoresFields() {
        return ignoresFields;
    }

    /** An equal value with its maps in order, and its strings and logical types as Avro's own reader gives them. */
    Object uniform(Object value) {
        DataInputView bytes = new DataInputDeserializer(keyBytes(new byte[0], value));
        try {
            return requireNonNull(
                    root.read(new Reading(bytes, null, maxDepth).alike(bytes, maxDepth, model.isGenerated())));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Reads values of another schema as values of this one, by Avro's rules. Throws if they do not allow that. */
    Encoding.Reader readerOf(Schema written) {
        List<SchemaCompatibility.Incompatibility> problems = SchemaCompatibility.checkReaderWriterCompatibility(
                        schema, written)
                .getResult()
                .getIncompatibilities();
        if (!problems.isEmpty()) {
            throw new InvalidTypesException("Avro cannot read its stored schema: "
                    + problems.stream()
                            .map(problem -> problem.getType() + " at " + problem.getLocation() + " ("
                                    + problem.getMessage() + ")")
                            .collect(Collectors.joining(", "))
                    + ".");
        }
        Datums before = new Datums(written, Model.GENERIC, config);
        Datums after = new Datums(schema, Model.GENERIC, config);
        GenericDatumReader<Object> resolving = new GenericDatumReader<>(written, schema, new GenericData());
        return frame -> {
            // This reading checks the bytes, and learns which classes the value was made of.
            Reading first = before.begin(frame);
            int start = frame.take(0);
            before.root.read(first);
            Object generic = resolving.read(
                    null, DecoderFactory.get().binaryDecoder(frame.array(), start, frame.take(0) - start, null));
            return requireNonNull(root.read(first.alike(after.bytesOf(generic), maxDepth, model.isGenerated())));
        };
    }

    private DataInputView bytesOf(Object value) throws IOException {
        Writing writing = new Writing(false, maxDepth);
        root.write(value, writing);
        return new DataInputDeserializer(writing.out.getSharedBuffer(), 0, writing.out.length());
    }

    /** Makes the default of one of the record's fields. Throws if it has none. */
    Supplier<@Nullable Object> defaultOf(Schema.Field field) {
        if (!field.hasDefaultValue()) {
            throw new InvalidTypesException("The field " + field.name() + " is new, and has no default. Give it one.");
        }
        Datums generic = new Datums(field.schema(), Model.GENERIC, config);
        Datum own = new Datums(field.schema(), model, config).root;
        Object value = GenericData.get().getDefaultValue(field);
        return () -> {
            try {
                DataInputView bytes = generic.bytesOf(value);
                return own.read(new Reading(bytes, null, maxDepth).alike(bytes, maxDepth, model.isGenerated()));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        };
    }
}
