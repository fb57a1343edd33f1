package dev.headrace.serializers.encoded.protobuf;

import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Descriptors.FileDescriptor;
import com.google.protobuf.DynamicMessage;
import com.google.protobuf.ExtensionRegistry;
import com.google.protobuf.Message;
import dev.headrace.memory.DataInputView;
import dev.headrace.memory.DataOutputSerializer;
import dev.headrace.types.InvalidTypesException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A parser keeps only the extensions that it is told of. So a message starts with the names of the classes that define
 * those in it: a varint count, then each as a string.
 *
 * <p><b>Thread:</b> any number at once.
 */
final class Extensions {
    private static final int MOST_REGISTRIES = 1_000;

    private final @Nullable ClassLoader loader;
    private final Set<FileDescriptor> known;
    private final ExtensionRegistry base;
    private final boolean possible;
    private final Map<FileDescriptor, String> classByFile = new ConcurrentHashMap<>();
    private final Map<List<String>, ExtensionRegistry> registries = new ConcurrentHashMap<>();

    /** The extensions of the {@code known} files need no class. */
    Extensions(Descriptor root, @Nullable ClassLoader loader, Set<FileDescriptor> known) {
        this.loader = loader;
        this.known = known;
        possible = MessageLayouts.reachedFrom(root).stream().anyMatch(Descriptor::isExtendable);
        base = possible ? registryOf(List.of()) : ExtensionRegistry.getEmptyRegistry();
    }

    private static void addTo(ExtensionRegistry registry, List<FieldDescriptor> extensions, List<Descriptor> messages) {
        extensions.forEach(extension -> add(extension, registry));
        messages.forEach(message -> addTo(registry, message.getExtensions(), message.getNestedTypes()));
    }

    private static void add(FieldDescriptor extension, ExtensionRegistry registry) {
        if (extension.getJavaType() == FieldDescriptor.JavaType.MESSAGE) {
            registry.add(extension, DynamicMessage.getDefaultInstance(extension.getMessageType()));
        } else {
            registry.add(extension);
        }
    }

    byte[] headerOf(Message message) throws IOException {
        if (!possible) {
            return FileClasses.NONE;
        }
        Set<String> classes = new TreeSet<>();
        collect(message, classes);
        DataOutputSerializer header = new DataOutputSerializer(16);
        header.writeVarInt(classes.size());
        for (String name : classes) {
            header.writeString(name);
        }
        return header.getCopyOfBuffer();
    }

    private void collect(Object value, Set<String> classes) {
        if (value instanceof List<?> elements) {
            elements.forEach(element -> collect(element, classes));
        } else if (value instanceof Message message) {
            message.getAllFields().forEach((field, content) -> {
                if (field.isExtension() && !known.contains(field.getFile())) {
                    classes.add(classByFile.computeIfAbsent(field.getFile(), file -> classOf(field)));
                }
                collect(content, classes);
            });
        }
    }

    private String classOf(FieldDescriptor extension) {
        Class<?> file = GeneratedFiles.classOf(extension.getFile().toProto(), loader);
        if (file == null) {
            throw new InvalidTypesException("Cannot serialize the extension " + extension.getFullName()
                    + ", since no class was generated for "
                    + extension.getFile().getName()
                    + " to find it in again. Generate one, or define the extension beside its message.");
        }
        return file.getName();
    }

    ExtensionRegistry read(DataInputView frame) throws IOException {
        int count = frame.readVarInt();
        if (count == 0) {
            return base;
        }
        List<String> classes = new ArrayList<>();
        for (int left = count; left > 0; left--) {
            classes.add(String.valueOf(frame.readString()));
        }
        if (registries.size() >= MOST_REGISTRIES) {
            registries.clear();
        }
        return registries.computeIfAbsent(classes, this::registryOf);
    }

    /** The extensions of a class that is gone stay as unknown fields, as those of any removed field do. */
    private ExtensionRegistry registryOf(List<String> classes) {
        ExtensionRegistry registry = ExtensionRegistry.newInstance();
        known.forEach(file -> addTo(registry, file.getExtensions(), file.getMessageTypes()));
        for (String name : classes) {
            Class<?> file = FileClasses.find(name, loader);
            if (file != null) {
                FileClasses.register(file, registry);
            }
        }
        return registry;
    }
}
