package dev.headrace.benchmarks.serializers;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import dev.headrace.memory.DataInputDeserializer;
import dev.headrace.memory.DataOutputSerializer;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.TypeSerializer;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import org.apache.flink.api.common.serialization.SerializerConfigImpl;
import org.apache.fory.Fory;
import org.apache.fory.config.Language;
import org.apache.fory.memory.MemoryBuffer;

/** The libraries that are compared, each with its classes registered and reference tracking off. */
public enum Library {
    HEADRACE,
    FORY,
    FORY_FIXED,
    KRYO,
    FLINK;

    private static final int BUFFER = 1 << 20;

    /** Writes all the values to one buffer and reads them back. Returns the number of bytes. */
    interface RoundTrip {
        int run(Object[] values, Object[] back) throws IOException;
    }

    RoundTrip open(Class<Object> type, List<Class<?>> registered) {
        return switch (this) {
            case HEADRACE -> headrace(type);
            case FORY, FORY_FIXED -> fory(this == FORY, registered);
            case KRYO -> kryo(type, registered);
            case FLINK -> flink(type);
        };
    }

    private static RoundTrip headrace(Class<Object> type) {
        TypeSerializer<Object> serializer = TypeInformation.of(type).createSerializer();
        DataOutputSerializer out = new DataOutputSerializer(BUFFER);
        DataInputDeserializer in = new DataInputDeserializer();
        return (values, back) -> {
            out.clear();
            for (Object value : values) {
                serializer.serialize(value, out);
            }
            in.setBuffer(out.getSharedBuffer(), 0, out.length());
            for (int i = 0; i < back.length; i++) {
                back[i] = serializer.deserialize(in);
            }
            return out.length();
        };
    }

    private static RoundTrip fory(boolean compressNumbers, List<Class<?>> registered) {
        Fory fory = Fory.builder()
                .withLanguage(Language.JAVA)
                .withRefTracking(false)
                .withCompatible(false)
                .withNumberCompressed(compressNumbers)
                .requireClassRegistration(true)
                .build();
        registered.forEach(fory::register);
        MemoryBuffer buffer = MemoryBuffer.newHeapBuffer(BUFFER);
        return (values, back) -> {
            buffer.writerIndex(0);
            buffer.readerIndex(0);
            for (Object value : values) {
                fory.serialize(buffer, value);
            }
            for (int i = 0; i < back.length; i++) {
                back[i] = fory.deserialize(buffer);
            }
            return buffer.writerIndex();
        };
    }

    private static RoundTrip kryo(Class<Object> type, List<Class<?>> registered) {
        Kryo kryo = new Kryo();
        registered.forEach(kryo::register);
        List.of(ArrayList.class, HashMap.class, long[].class, double[].class).forEach(kryo::register);
        Output out = new Output(BUFFER);
        Input in = new Input();
        return (values, back) -> {
            out.reset();
            for (Object value : values) {
                kryo.writeObject(out, value);
            }
            in.setBuffer(out.getBuffer(), 0, out.position());
            for (int i = 0; i < back.length; i++) {
                back[i] = kryo.readObject(in, type);
            }
            return out.position();
        };
    }

    private static RoundTrip flink(Class<Object> type) {
        var serializer = org.apache.flink.api.common.typeinfo.TypeInformation.of(type)
                .createSerializer(new SerializerConfigImpl());
        var out = new org.apache.flink.core.memory.DataOutputSerializer(BUFFER);
        var in = new org.apache.flink.core.memory.DataInputDeserializer();
        return (values, back) -> {
            out.clear();
            for (Object value : values) {
                serializer.serialize(value, out);
            }
            in.setBuffer(out.getSharedBuffer(), 0, out.length());
            for (int i = 0; i < back.length; i++) {
                back[i] = serializer.deserialize(in);
            }
            return out.length();
        };
    }
}
