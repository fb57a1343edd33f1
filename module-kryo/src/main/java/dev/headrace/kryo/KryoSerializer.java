package dev.headrace.kryo;

import com.esotericsoftware.kryo.KryoException;
import com.esotericsoftware.kryo.Registration;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import dev.headrace.memory.DataInputView;
import dev.headrace.memory.DataOutputView;
import dev.headrace.memory.MalformedDataException;
import dev.headrace.memory.jit.OutOfLine;
import dev.headrace.types.InvalidTypesException;
import dev.headrace.types.TypeSerializer;
import dev.headrace.types.spi.FallbackHost;
import java.io.IOException;
import java.util.zip.CRC32C;

/**
 * Writes a checksum, the value's class unless it is the declared one, and the value. Kryo allocates whatever a
 * length claims, so it never sees bytes that fail the checksum.
 *
 * <p><b>Thread:</b> one at a time.
 */
final class KryoSerializer extends TypeSerializer<Object> {
    private static final long serialVersionUID = 1L;

    private static final int SMALLEST_BUFFER = 256;
    private static final int LARGEST_KEPT_BUFFER = 1 << 16;

    private final Class<?> declared;
    private final transient FallbackHost host;
    private final transient HostedKryo kryo;
    private final transient Output output = new Output(SMALLEST_BUFFER, -1);
    private final transient Input input = new Input();

    KryoSerializer(Class<?> declared, FallbackHost host) {
        this.declared = declared;
        this.host = host;
        kryo = new HostedKryo(host);
    }

    @Override
    @OutOfLine
    public void serialize(Object value, DataOutputView target) throws IOException {
        write(value);
        target.writeInt(checksum(output.getBuffer(), 0, output.position()));
        target.write(output.getBuffer(), 0, output.position());
        dropLargeBuffer();
    }

    @OutOfLine
    private void write(Object value) {
        output.reset();
        try {
            Class<?> type = declared.cast(value).getClass();
            kryo.writeClass(output, type == declared ? null : type);
            kryo.writeObject(output, value);
        } catch (KryoException | ClassCastException | StackOverflowError e) {
            String cause = e instanceof StackOverflowError
                            || String.valueOf(e.getMessage()).contains("Max depth")
                    ? "it is nested beyond the depth limit of " + host.config().getMaxDepth()
                            + ", or the thread's stack."
                    : e.getMessage();
            throw new InvalidTypesException("Kryo cannot write a " + declared.getName() + ": " + cause, e);
        }
    }

    private void dropLargeBuffer() {
        if (output.getBuffer().length > LARGEST_KEPT_BUFFER) {
            output.setBuffer(new byte[SMALLEST_BUFFER], -1);
            input.setBuffer(output.getBuffer());
        }
    }

    /** Starts to read what is in the output's buffer. */
    private Class<?> readClass() {
        input.setBuffer(output.getBuffer(), 0, output.position());
        Registration stored = kryo.readClass(input);
        return stored == null ? declared : stored.getType();
    }

    @Override
    @OutOfLine
    public Object deserialize(DataInputView source) throws IOException {
        int checksum = source.readInt();
        int length = source.available();
        int start = source.take(length);
        if (checksum != checksum(source.array(), start, length)) {
            throw new MalformedDataException("The data is corrupt: its checksum does not match.");
        }
        // A copy, since Kryo writes to its input while it reads a string.
        output.reset();
        output.writeBytes(source.array(), start, length);
        Class<?> stored = readClass();
        if (!declared.isAssignableFrom(stored)) {
            throw new MalformedDataException("The data is corrupt: it holds a " + stored.getName() + ".");
        }
        Object value;
        try {
            value = kryo.readGraph(input, stored);
        } catch (StackOverflowError e) {
            throw new MalformedDataException("The value is nested more deeply than the thread's stack allows.", e);
        }
        if (input.position() != length) {
            throw new MalformedDataException(
                    kryo.getSerializer(stored).getClass().getName() + ", or a Kryo serializer that it called, left "
                            + (length - input.position()) + " bytes unread.");
        }
        dropLargeBuffer();
        return value;
    }

    @Override
    public Object copy(Object value) {
        write(value);
        Object copy = kryo.readGraph(input, readClass());
        dropLargeBuffer();
        return copy;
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
