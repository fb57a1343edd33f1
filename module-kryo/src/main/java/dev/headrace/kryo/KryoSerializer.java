package dev.headrace.kryo;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.KryoException;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import dev.headrace.memory.DataInputView;
import dev.headrace.memory.DataOutputView;
import dev.headrace.memory.MalformedDataException;
import dev.headrace.types.InvalidTypesException;
import dev.headrace.types.TypeSerializer;
import dev.headrace.types.spi.FallbackHost;
import java.io.IOException;
import java.util.Arrays;
import java.util.zip.CRC32C;

/**
 * Writes a checksum, the value's class and the value. Kryo allocates whatever a length claims, so it never sees bytes
 * that fail the checksum.
 *
 * <p><b>Thread:</b> one at a time.
 */
final class KryoSerializer extends TypeSerializer<Object> {
    private static final long serialVersionUID = 1L;

    private final Class<?> declared;
    private final transient FallbackHost host;
    private final transient Kryo kryo;

    KryoSerializer(Class<?> declared, FallbackHost host) {
        this.declared = declared;
        this.host = host;
        kryo = new HostedKryo(host);
    }

    @Override
    public void serialize(Object value, DataOutputView target) throws IOException {
        Output output = write(value);
        target.writeInt(checksum(output.getBuffer(), 0, output.position()));
        target.write(output.getBuffer(), 0, output.position());
    }

    private Output write(Object value) {
        Output output = new Output(128, -1);
        try {
            kryo.writeClass(output, declared.cast(value).getClass());
            kryo.writeObject(output, value);
        } catch (KryoException | ClassCastException | StackOverflowError e) {
            String cause = e instanceof StackOverflowError
                            || String.valueOf(e.getMessage()).contains("Max depth")
                    ? "it is nested beyond the depth limit of " + host.config().getMaxDepth()
                            + ", or the thread's stack."
                    : e.getMessage();
            throw new InvalidTypesException("Kryo cannot write a " + declared.getName() + ": " + cause, e);
        }
        return output;
    }

    @Override
    public Object deserialize(DataInputView source) throws IOException {
        int checksum = source.readInt();
        int length = source.available();
        int start = source.take(length);
        if (checksum != checksum(source.array(), start, length)) {
            throw new MalformedDataException("The data is corrupt: its checksum does not match.");
        }
        // A copy, since Kryo writes to its input while it reads a string.
        Input input = new Input(Arrays.copyOfRange(source.array(), start, start + length));
        Class<?> stored = kryo.readClass(input).getType();
        if (!declared.isAssignableFrom(stored)) {
            throw new MalformedDataException("The data is corrupt: it holds a " + stored.getName() + ".");
        }
        Object value;
        try {
            value = kryo.readObject(input, stored);
        } catch (StackOverflowError e) {
            throw new MalformedDataException("The value is nested more deeply than the thread's stack allows.", e);
        }
        if (input.position() != length) {
            throw new MalformedDataException(
                    kryo.getSerializer(stored).getClass().getName() + ", or a Kryo serializer that it called, left "
                            + (length - input.position()) + " bytes unread.");
        }
        return value;
    }

    @Override
    public Object copy(Object value) {
        Output output = write(value);
        Input input = new Input(output.getBuffer(), 0, output.position());
        Class<?> type = kryo.readClass(input).getType();
        return kryo.readObject(input, type);
    }

    @Override
    public TypeSerializer<Object> duplicate() {
        return new KryoSerializer(declared, host);
    }

    private static int checksum(byte[] bytes, int start, int length) {
        CRC32C crc = new CRC32C();
        crc.update(bytes, start, length);
        return (int) crc.getValue();
    }
}
