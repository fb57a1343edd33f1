package dev.headrace.serializers.encoded.avro;

import dev.headrace.memory.DataInputView;
import dev.headrace.memory.DataOutputView;
import dev.headrace.serializers.encoded.Encoding;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.apache.avro.util.Utf8;
import org.jspecify.annotations.Nullable;

/** A {@link Utf8} is its bytes. */
final class Utf8Strings implements Encoding {
    @Override
    public boolean covers(Object value) {
        return value.getClass() == Utf8.class;
    }

    @Override
    public void write(Object value, DataOutputView target) throws IOException {
        Utf8 text = (Utf8) value;
        Encoding.writeLength(text.getByteLength(), target);
        target.write(text.getBytes(), 0, text.getByteLength());
    }

    @Override
    public Object read(DataInputView frame) throws IOException {
        byte[] bytes = new byte[frame.available()];
        frame.readFully(bytes);
        return new Utf8(bytes);
    }

    @Override
    public boolean isImmutable() {
        return false;
    }

    @Override
    public Object copy(Object value) {
        return new Utf8((Utf8) value);
    }

    @Override
    public byte[] keyBytes(Object value) {
        Utf8 text = (Utf8) value;
        return Arrays.copyOf(text.getBytes(), text.getByteLength());
    }

    @Override
    public @Nullable String causeOfVariety() {
        return null;
    }

    @Override
    public List<String> layout() {
        return List.of();
    }

    @Override
    public @Nullable Reader readerOf(String storedClass, List<String> storedLayout) {
        return null;
    }
}
