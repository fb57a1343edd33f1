package dev.headrace.serializers.encoded.avro;

import dev.headrace.memory.DataInputView;
import dev.headrace.memory.DataOutputView;
import dev.headrace.serializers.encoded.CarriedSchemas;
import dev.headrace.serializers.encoded.Encoding;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericRecord;
import org.jspecify.annotations.Nullable;

/** Values of one schema, which the snapshot keeps: those of a generated class, or generic ones that were given it. */
final class KnownSchema implements Encoding {
    private static final byte[] NO_HEADER = {};

    private final Datums datums;
    private final Class<?> covered;

    KnownSchema(Datums datums, Class<?> type) {
        this.datums = datums;
        covered = classOfValues(type);
    }

    static Class<?> classOfValues(Class<?> declared) {
        return declared == GenericRecord.class ? GenericData.Record.class : declared;
    }

    @Override
    public boolean covers(Object value) {
        return value.getClass() == covered;
    }

    @Override
    public void write(Object value, DataOutputView target) throws IOException {
        datums.write(NO_HEADER, value, target);
    }

    @Override
    public Object read(DataInputView frame) throws IOException {
        return datums.read(frame);
    }

    @Override
    public boolean isImmutable() {
        return false;
    }

    @Override
    public Object copy(Object value) {
        return datums.copy(value);
    }

    @Override
    public byte[] keyBytes(Object value) {
        return datums.keyBytes(NO_HEADER, value);
    }

    @Override
    public @Nullable String causeOfVariety() {
        return datums.causeOfVariety();
    }

    @Override
    public @Nullable UnaryOperator<Object> uniformSpelling() {
        return datums.ignoresFields() ? null : value -> covers(value) ? datums.uniform(value) : value;
    }

    @Override
    public Consumer<Object> defaultsBeyond(Set<String> storedFields) {
        Map<Integer, Supplier<@Nullable Object>> defaults = new HashMap<>();
        Schema schema = datums.schema();
        for (Schema.Field field :
                schema.getType() == Schema.Type.RECORD ? schema.getFields() : List.<Schema.Field>of()) {
            // A name that is one of Java's keywords gets a dollar sign.
            if (!storedFields.contains(field.name()) && !storedFields.contains(field.name() + "$")) {
                defaults.put(field.pos(), datums.defaultOf(field));
            }
        }
        return rebuilt -> defaults.forEach((position, value) -> ((GenericRecord) rebuilt).put(position, value.get()));
    }

    @Override
    public List<String> layout() {
        return List.of(datums.schema().toString());
    }

    @Override
    public @Nullable Reader readerOf(String storedClass, List<String> storedLayout) {
        if (storedLayout.size() == 1 && storedLayout.get(0).startsWith("{")) {
            return datums.readerOf(AvroEncodings.parse(storedLayout.get(0)));
        }
        if (!storedClass.startsWith(GenericRecord.class.getPackageName())) {
            return null;
        }
        CarriedSchemas<Schema, Reader> carried = AnySchema.carried(datums::readerOf);
        return frame -> carried.read(frame).read(frame);
    }
}
