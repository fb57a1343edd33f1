package dev.headrace.kryo;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.KryoException;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import dev.headrace.memory.DataInputDeserializer;
import dev.headrace.memory.DataOutputSerializer;
import dev.headrace.types.TypeSerializer;
import java.io.IOException;

/** Hands a value inside Kryo's graph back to the built-in serializers. */
final class BuiltInValues extends Serializer<Object> {
    private final TypeSerializer<Object> builtIn;

    BuiltInValues(TypeSerializer<Object> builtIn) {
        this.builtIn = builtIn;
    }

    @Override
    public void write(Kryo kryo, Output output, Object value) {
        DataOutputSerializer bytes = new DataOutputSerializer(64);
        try {
            builtIn.serialize(value, bytes);
        } catch (IOException e) {
            throw new KryoException(e);
        }
        output.writeVarInt(bytes.length(), true);
        output.writeBytes(bytes.getSharedBuffer(), 0, bytes.length());
    }

    @Override
    public Object read(Kryo kryo, Input input, Class<?> type) {
        try {
            return builtIn.deserialize(new DataInputDeserializer(input.readBytes(input.readVarInt(true))));
        } catch (IOException e) {
            throw new KryoException(e.getMessage(), e);
        }
    }
}
