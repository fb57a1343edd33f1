package dev.headrace.serializers.encoded.protobuf;

import com.google.protobuf.ByteString;
import dev.headrace.memory.DataInputView;
import dev.headrace.memory.DataOutputView;
import dev.headrace.serializers.encoded.Encoding;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A {@link ByteString} is its bytes. */
final class ByteStrings implements Encoding {
    @Override
    public boolean covers(Object value) {
        return value instanceof ByteString;
    }

    @Override
    public void write(Object value, DataOutputView target) throws IOException {
        ByteString bytes = (ByteString) value;
        Encoding.writeLength(bytes.size(), target);
        int start = target.claim(bytes.size());
        bytes.copyTo(target.array(), start);
    }

    @Override
    public Object read(DataInputView frame) throws IOException {
        int length = frame.available();
        return ByteString.copyFrom(frame.array(), frame.take(length), length);
    }

    @Override
    public boolean isImmutable() {
        return true;
    }

    @Override
    public long weigh(Object value) {
        return Messages.OVERHEAD + (long) ((ByteString) value).size();
    }

    @Override
    public byte[] keyBytes(Object value) {
        return ((ByteString) value).toByteArray();
    }

    @Override
    public boolean areKnownEqual(Object first, Object second) {
        return first.equals(second);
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
