package dev.headrace.kryo;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.KryoException;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import dev.headrace.memory.DataInputDeserializer;
import dev.headrace.memory.DataOutputSerializer;
import dev.headrace.types.TypeExtractor;
import dev.headrace.types.spi.FallbackHost;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InvalidClassException;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.io.OutputStream;
import java.io.Serializable;
import java.util.Set;

/**
 * A class whose state only Java serialization can reach. Writing and reading admit the same {@link ReachableClasses}, so
 * a value that could not be read is refused when it is written.
 */
final class JavaSerialization extends Serializer<Object> {
    /** A hash table asks for more slots than it has entries, and an empty container for a few. */
    private static final int SLOTS_PER_BYTE = 8;

    private static final Set<String> PRIMITIVES =
            Set.of("boolean", "byte", "short", "char", "int", "long", "float", "double", "void");

    private final FallbackHost host;

    JavaSerialization(FallbackHost host) {
        this.host = host;
    }

    @Override
    public void write(Kryo kryo, Output output, Object value) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (Writer writer = new Writer(bytes, value.getClass())) {
            writer.writeObject(value);
        } catch (IOException e) {
            throw new KryoException(e.toString(), e);
        }
        output.writeVarInt(bytes.size(), true);
        output.writeBytes(bytes.toByteArray());
    }

    @Override
    public Object read(Kryo kryo, Input input, Class<?> type) {
        int length = input.readVarInt(true);
        if (length > input.limit() - input.position()) {
            throw new KryoException("A " + type.getName() + " claims more bytes than remain.");
        }
        try (Reader reader = new Reader(input.readBytes(length), type)) {
            return reader.readObject();
        } catch (IOException | ClassNotFoundException e) {
            throw new KryoException(e.toString(), e);
        }
    }

    /** A part that is not {@link Serializable}, as the built-in serializers write it. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Embedded(Class<?> type, byte[] bytes) implements Serializable {}

    private final class Writer extends ObjectOutputStream {
        private final ReachableClasses reachable;

        Writer(OutputStream bytes, Class<?> root) throws IOException {
            super(bytes);
            reachable = new ReachableClasses(root, Embedded.class);
            enableReplaceObject(true);
        }

        @Override
        protected void annotateClass(Class<?> type) {
            reachable.admit(type);
        }

        @Override
        protected void annotateProxyClass(Class<?> type) {
            throw new KryoException("A proxy cannot be stored. Use a record, an enum or a named class.");
        }

        @Override
        protected Object replaceObject(Object part) throws IOException {
            if (part instanceof Serializable) {
                return part;
            }
            Class<?> type = TypeExtractor.classOf(part);
            DataOutputSerializer bytes = new DataOutputSerializer(64);
            host.builtIn(type).serialize(part, bytes);
            return new Embedded(type, bytes.getCopyOfBuffer());
        }
    }

    private final class Reader extends ObjectInputStream {
        private final ReachableClasses reachable;

        Reader(byte[] bytes, Class<?> root) throws IOException {
            super(new ByteArrayInputStream(bytes));
            reachable = new ReachableClasses(root, Embedded.class);
            enableResolveObject(true);
            ObjectInputFilter lengths = part -> part.arrayLength() > (long) SLOTS_PER_BYTE * bytes.length
                    ? ObjectInputFilter.Status.REJECTED
                    : ObjectInputFilter.Status.UNDECIDED;
            setObjectInputFilter(ObjectInputFilter.merge(lengths, getObjectInputFilter()));
        }

        @Override
        protected Class<?> resolveClass(ObjectStreamClass stored) throws IOException, ClassNotFoundException {
            // Only a primitive has a name that no loader knows.
            Class<?> type =
                    PRIMITIVES.contains(stored.getName()) ? super.resolveClass(stored) : host.find(stored.getName());
            reachable.admit(type);
            return type;
        }

        @Override
        protected Class<?> resolveProxyClass(String[] interfaces) throws IOException {
            throw new InvalidClassException("It holds a proxy, which is never written.");
        }

        @Override
        protected Object resolveObject(Object part) throws IOException {
            return part instanceof Embedded embedded
                    ? host.builtIn(embedded.type()).deserialize(new DataInputDeserializer(embedded.bytes()))
                    : part;
        }
    }
}
