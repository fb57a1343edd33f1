package dev.headrace.serializers.encoded.avro;

import dev.headrace.memory.DataInputView;
import dev.headrace.memory.DataOutputView;
import dev.headrace.serializers.encoded.CarriedSchemas;
import dev.headrace.serializers.encoded.Encoding;
import dev.headrace.types.SerializerConfig;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.function.Function;
import org.apache.avro.Schema;
import org.apache.avro.SchemaNormalization;
import org.apache.avro.generic.GenericContainer;
import org.jspecify.annotations.Nullable;

/** Generic values of any schema, which each of them carries, and keeps when it is read. */
final class AnySchema implements Encoding {
    /** {@code identity} tells keys of this schema from those of others. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Form(Datums datums, byte[] identity) {}

    private final Class<?> covered;
    private final SerializerConfig config;
    private final CarriedSchemas<Schema, Form> schemas;

    AnySchema(Class<?> type, SerializerConfig config) {
        this.config = config;
        covered = KnownSchema.classOfValues(type);
        schemas = carried(schema -> new Form(
                new Datums(schema, Model.GENERIC, config),
                ByteBuffer.allocate(Long.BYTES)
                        .putLong(SchemaNormalization.parsingFingerprint64(schema))
                        .array()));
    }

    static <F> CarriedSchemas<Schema, F> carried(Function<Schema, F> compiler) {
        return new CarriedSchemas<>(
                schema -> schema.toString().getBytes(StandardCharsets.UTF_8),
                text -> AvroEncodings.parse(new String(text, StandardCharsets.UTF_8)),
                compiler);
    }

    private CarriedSchemas.Entry<Form> entryOf(Object value) {
        return schemas.entryOf(((GenericContainer) value).getSchema());
    }

    @Override
    public boolean covers(Object value) {
        return value.getClass() == covered;
    }

    @Override
    public void write(Object value, DataOutputView target) throws IOException {
        CarriedSchemas.Entry<Form> entry = entryOf(value);
        entry.form().datums().write(entry.header(), value, target);
    }

    @Override
    public Object read(DataInputView frame) throws IOException {
        return covered.cast(schemas.read(frame).datums().read(frame));
    }

    @Override
    public boolean isImmutable() {
        return false;
    }

    @Override
    public Object copy(Object value) {
        return entryOf(value).form().datums().copy(value);
    }

    @Override
    public byte[] keyBytes(Object value) {
        Form form = entryOf(value).form();
        return form.datums().keyBytes(form.identity(), value);
    }

    @Override
    public String causeOfVariety() {
        return "each " + covered.getSimpleName() + " carries its schema";
    }

    @Override
    public List<String> layout() {
        return List.of();
    }

    @Override
    public @Nullable Reader readerOf(String storedClass, List<String> storedLayout) {
        if (storedLayout.size() == 1 && storedLayout.get(0).startsWith("{")) {
            Datums datums = new Datums(AvroEncodings.parse(storedLayout.get(0)), Model.GENERIC, config);
            return frame -> covered.cast(datums.read(frame));
        }
        return storedClass.startsWith(GenericContainer.class.getPackageName()) ? this::read : null;
    }
}
