package dev.headrace.serializers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headrace.memory.DataInputDeserializer;
import dev.headrace.memory.DataInputView;
import dev.headrace.memory.DataOutputSerializer;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.TypeSerializer;
import java.io.IOException;

/** Round trips for the tests. */
final class Bytes {
    private Bytes() {}

    static <T> byte[] of(TypeSerializer<T> serializer, T value) throws IOException {
        DataOutputSerializer out = new DataOutputSerializer(1);
        serializer.serialize(value, out);
        return out.getCopyOfBuffer();
    }

    static <T> T back(TypeInformation<T> type, T value) throws IOException {
        DataInputView in = new DataInputDeserializer(of(type.createSerializer(), value));
        T back = type.createSerializer().deserialize(in);
        assertThat(in.available()).isZero();
        return back;
    }

    @SuppressWarnings("unchecked")
    static <T> T back(T value) throws IOException {
        return back(TypeInformation.of((Class<T>) value.getClass()), value);
    }
}
