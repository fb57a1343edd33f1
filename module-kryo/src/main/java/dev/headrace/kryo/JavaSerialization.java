package dev.headrace.kryo;

import static java.util.Objects.requireNonNull;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.KryoException;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import dev.headrace.memory.DataInputDeserializer;
import dev.headrace.types.TypeExtractor;
import dev.headrace.types.spi.FallbackHost;
import dev.headrace.types.spi.ObjectForm;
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
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * A class whose state only Java serialization can reach. Writing and reading admit the same {@link ReachableClasses}, so
 * a value that could not be read is refused when it is written.
 *
 * <p>Its parts may be shared with the rest of the graph. One that Kryo has met, or that Java would not bring back as it
 * was, is left out of the stream, and follows it. The users' objects in the stream are listed at its end, and get Kryo's
 * next numbers.
 */
final class JavaSerialization extends Serializer<Object> {
    /** A hash table asks for more slots than it has entries, and an empty container for a few. */
    private static final int SLOTS_PER_BYTE = 8;

    private static final Set<String> PRIMITIVES =
            Set.of("boolean", "byte", "short", "char", "int", "long", "float", "double", "void");

    private static final List<Class<?>> WRAPPERS = List.of(Outside.class, Embedded.class);

    /** Follows a zero, which is no stream's length. */
    private static final int WITH_PARTS = OtherForms.FIRST_FREE_TAG;

    private final FallbackHost host;
    private final OtherForms otherForms;

    JavaSerialization(ObjectForm form, FallbackHost host) {
        this.host = host;
        otherForms = new OtherForms(form, host, output -> output.writeByte(0));
    }

    @Override
    public void write(Kryo graph, Output output, Object value) {
        HostedKryo kryo = (HostedKryo) graph;
        if (otherForms.write(kryo, output, value, false)) {
            return;
        }
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        List<Object> outside = new ArrayList<>();
        List<Object> inside = new ArrayList<>();
        try (Writer writer = new Writer(bytes, kryo, value, outside, inside)) {
            writer.writeObject(value);
            if (!outside.isEmpty() || !inside.isEmpty()) {
                writer.writeObject(inside.toArray());
                output.writeByte(0);
                output.writeByte(WITH_PARTS);
            }
        } catch (IOException e) {
            throw new KryoException(e.toString(), e);
        }
        output.writeVarInt(bytes.size(), true);
        output.writeBytes(bytes.toByteArray());
        kryo.references().writeParts(value, () -> outside.forEach(part -> kryo.writeClassAndObject(output, part)));
        inside.forEach(kryo.references()::addWrittenObject);
    }

    @Override
    public Object read(Kryo graph, Input input, Class<?> type) {
        HostedKryo kryo = (HostedKryo) graph;
        int length = input.readVarInt(true);
        boolean withParts = length == 0;
        if (withParts) {
            int tag = input.readByte();
            if (tag != WITH_PARTS) {
                return otherForms.read(tag, kryo, input, type);
            }
            length = input.readVarInt(true);
        }
        if (length > input.limit() - input.position()) {
            throw new KryoException("A " + type.getName() + " claims more bytes than remain.");
        }
        try (Reader reader = new Reader(input.readBytes(length), type, kryo, input)) {
            Object value = reader.readObject();
            for (Object part : withParts ? (Object[]) reader.readObject() : new Object[0]) {
                kryo.references().setReadObject(kryo.references().nextReadId(Object.class), part);
            }
            return value;
        } catch (IOException | ClassNotFoundException e) {
            throw new KryoException(e.toString(), e);
        }
    }

    private static boolean isUsers(Object part) {
        Class<?> type = part.getClass();
        return type.getClassLoader() != null && !type.isArray() && !(part instanceof Enum<?>);
    }

    /** A part that follows the stream. */
    private record Outside(Class<?> type) implements Serializable {}

    /** A part that is not {@link Serializable}, as release 1 wrote it. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Embedded(Class<?> type, byte[] bytes) implements Serializable {}

    private final class Writer extends ObjectOutputStream {
        private final ReachableClasses reachable;

        private final HostedKryo kryo;
        private final Object root;
        private final List<Object> outside;
        private final List<Object> inside;

        Writer(OutputStream bytes, HostedKryo kryo, Object root, List<Object> outside, List<Object> inside)
                throws IOException {
            super(bytes);
            this.kryo = kryo;
            this.root = root;
            this.outside = outside;
            this.inside = inside;
            reachable = new ReachableClasses(root.getClass(), WRAPPERS, host);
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
        @SuppressWarnings("ReferenceEquality")
        protected Object replaceObject(Object part) {
            boolean own = part != root && isUsers(part);
            if (part instanceof Serializable
                    && !(own
                            && (kryo.references().isWritten(part)
                                    || kryo.formOf(part.getClass()).constantName(part) != null))) {
                if (own) {
                    inside.add(part);
                }
                return part;
            }
            outside.add(part);
            return new Outside(TypeExtractor.classOf(part));
        }
    }

    private final class Reader extends ObjectInputStream {
        private final ReachableClasses reachable;

        private final HostedKryo kryo;
        private final Input rest;

        Reader(byte[] bytes, Class<?> root, HostedKryo kryo, Input rest) throws IOException {
            super(new ByteArrayInputStream(bytes));
            this.kryo = kryo;
            this.rest = rest;
            reachable = new ReachableClasses(root, WRAPPERS, host);
            enableResolveObject(true);
            ObjectInputFilter lengths = part -> part.arrayLength() > (long) SLOTS_PER_BYTE * bytes.length
                    ? ObjectInputFilter.Status.REJECTED
                    : ObjectInputFilter.Status.UNDECIDED;
            setObjectInputFilter(ObjectInputFilter.merge(lengths, getObjectInputFilter()));
        }

        @Override
        protected Class<?> resolveClass(ObjectStreamClass stored) throws IOException, ClassNotFoundException {
            for (Class<?> wrapper : WRAPPERS) {
                if (wrapper.getName().equals(stored.getName())) {
                    return wrapper;
                }
            }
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
            if (part instanceof Outside outside) {
                return requireNonNull(FieldsByName.readValue(kryo, rest, outside.type()));
            }
            if (part instanceof Embedded embedded) {
                return host.builtIn(embedded.type()).deserialize(new DataInputDeserializer(embedded.bytes()));
            }
            if (part != null && isUsers(part)) {
                kryo.formOf(part.getClass()).refresh(part);
            }
            return part;
        }
    }
}
