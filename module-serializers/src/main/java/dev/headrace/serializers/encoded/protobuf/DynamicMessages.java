package dev.headrace.serializers.encoded.protobuf;

import static java.util.Objects.requireNonNull;

import com.google.protobuf.DescriptorProtos.FileDescriptorProto;
import com.google.protobuf.DescriptorProtos.FileDescriptorSet;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.DescriptorValidationException;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Descriptors.FileDescriptor;
import com.google.protobuf.DynamicMessage;
import com.google.protobuf.Message;
import com.google.protobuf.MessageLite;
import com.google.protobuf.Parser;
import dev.headrace.memory.DataInputView;
import dev.headrace.serializers.encoded.CarriedSchemas;
import dev.headrace.types.SerializerConfig;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Messages that have no class of their own, and so carry the files that describe them. */
final class DynamicMessages extends Messages {
    private record Form(Parser<DynamicMessage> parser, Extensions extensions) {}

    // One for all places, since messages are only equal if their descriptors are the same object.
    private static final CarriedSchemas<Descriptor, Form> SCHEMAS =
            new CarriedSchemas<>(DynamicMessages::print, DynamicMessages::parse, DynamicMessages::compile);

    DynamicMessages(SerializerConfig config) {
        super(DynamicMessage.class, config);
    }

    private static Form compile(Descriptor message) {
        return new Form(
                DynamicMessage.getDefaultInstance(message).getParserForType(),
                new Extensions(
                        message,
                        DynamicMessage.class.getClassLoader(),
                        filesOf(message.getFile(), new LinkedHashSet<>())));
    }

    /** Each file comes after those that it imports. */
    private static Set<FileDescriptor> filesOf(FileDescriptor file, Set<FileDescriptor> files) {
        if (!files.contains(file)) {
            file.getDependencies().forEach(imported -> filesOf(imported, files));
            files.add(file);
        }
        return files;
    }

    /** The message's name on a line, then its files. */
    private static byte[] print(Descriptor message) {
        FileDescriptorSet.Builder files = FileDescriptorSet.newBuilder();
        filesOf(message.getFile(), new LinkedHashSet<>()).forEach(file -> files.addFile(file.toProto()));
        return named(message, files.build().toByteArray());
    }

    private static byte[] named(Descriptor message, byte[] bytes) {
        byte[] name = (message.getFullName() + "\n").getBytes(StandardCharsets.UTF_8);
        return ByteBuffer.allocate(name.length + bytes.length)
                .put(name)
                .put(bytes)
                .array();
    }

    private static Descriptor parse(byte[] bytes) {
        int end = 0;
        while (bytes[end] != '\n') {
            end++;
        }
        String name = new String(bytes, 0, end, StandardCharsets.UTF_8);
        Map<String, FileDescriptor> built = new HashMap<>();
        FileDescriptor last = null;
        try {
            for (FileDescriptorProto file : FileDescriptorSet.parseFrom(
                            ByteBuffer.wrap(bytes, end + 1, bytes.length - end - 1))
                    .getFileList()) {
                last = build(file, built);
                built.put(file.getName(), last);
            }
        } catch (IOException | DescriptorValidationException e) {
            throw new IllegalArgumentException("Its descriptor cannot be read: " + e.getMessage(), e);
        }
        return requireNonNull(find(name, requireNonNull(last).getMessageTypes()), name);
    }

    /** Where the program has a class for the file, its messages have that class's descriptors. */
    private static FileDescriptor build(FileDescriptorProto file, Map<String, FileDescriptor> built)
            throws DescriptorValidationException {
        Class<?> generated = GeneratedFiles.classOf(file, DynamicMessage.class.getClassLoader());
        FileDescriptor[] imports = file.getDependencyList().stream()
                .map(built::get)
                .filter(Objects::nonNull)
                .toArray(FileDescriptor[]::new);
        return generated == null
                ? FileDescriptor.buildFrom(file, imports, true)
                : requireNonNull(GeneratedFiles.descriptorOf(generated));
    }

    private static @Nullable Descriptor find(String name, List<Descriptor> messages) {
        for (Descriptor message : messages) {
            if (name.equals(message.getFullName()) || name.startsWith(message.getFullName() + ".")) {
                return name.equals(message.getFullName()) ? message : find(name, message.getNestedTypes());
            }
        }
        return null;
    }

    @Override
    byte[] headerOf(MessageLite value) throws IOException {
        Message message = (Message) value;
        CarriedSchemas.Entry<Form> schema = SCHEMAS.entryOf(message.getDescriptorForType());
        byte[] extensions = schema.form().extensions().headerOf(message);
        return ByteBuffer.allocate(schema.header().length + extensions.length)
                .put(schema.header())
                .put(extensions)
                .array();
    }

    @Override
    public Object read(DataInputView frame) throws IOException {
        Form form = SCHEMAS.read(frame);
        return parse(form.parser(), form.extensions().read(frame), frame);
    }

    @Override
    public byte[] keyBytes(Object value) {
        return named(((Message) value).getDescriptorForType(), super.keyBytes(sorted((Message) value)));
    }

    /** A dynamic message writes a map in the order of its entries, which does not count in its equality. */
    private static Message sorted(Message message) {
        Message.Builder builder = message.toBuilder();
        message.getAllFields().forEach((field, content) -> {
            if (content instanceof Message nested) {
                builder.setField(field, sorted(nested));
            } else if (field.getJavaType() == FieldDescriptor.JavaType.MESSAGE) {
                Stream<Message> elements = ((List<?>) content).stream().map(element -> sorted((Message) element));
                builder.setField(field, (field.isMapField() ? byKey(elements, field) : elements).toList());
            }
        });
        return builder.buildPartial();
    }

    private static Stream<Message> byKey(Stream<Message> entries, FieldDescriptor map) {
        FieldDescriptor key = map.getMessageType().findFieldByNumber(1);
        Map<String, Message> latest = new TreeMap<>();
        entries.forEach(entry -> latest.put(entry.getField(key).toString(), entry));
        return latest.values().stream();
    }

    @Override
    public String causeOfVariety() {
        return "each DynamicMessage carries its descriptor";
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
