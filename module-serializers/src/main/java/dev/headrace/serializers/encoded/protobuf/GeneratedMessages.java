package dev.headrace.serializers.encoded.protobuf;

import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Message;
import com.google.protobuf.MessageLite;
import com.google.protobuf.Parser;
import dev.headrace.memory.DataInputView;
import dev.headrace.types.SerializerConfig;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The messages of a class that was generated for the full runtime. */
final class GeneratedMessages extends Messages {
    private final Descriptor descriptor;
    private final Parser<?> parser;
    private final Extensions extensions;

    GeneratedMessages(Class<?> type, SerializerConfig config) {
        super(type, config);
        Message prototype = (Message) defaultInstanceOf(type);
        descriptor = prototype.getDescriptorForType();
        parser = prototype.getParserForType();
        extensions = new Extensions(descriptor, type.getClassLoader(), Set.of());
    }

    @Override
    byte[] headerOf(MessageLite message) throws IOException {
        return extensions.headerOf((Message) message);
    }

    @Override
    public Object read(DataInputView frame) throws IOException {
        return parse(parser, extensions.read(frame), frame);
    }

    @Override
    public List<String> layout() {
        return MessageLayouts.of(descriptor);
    }

    /** Nobody can put a former name on a generated class, so it is enough that the message has the same name. */
    @Override
    public @Nullable Reader readerOf(String storedClass, List<String> storedLayout) {
        String storedName = MessageLayouts.nameIn(storedLayout);
        if (!storedClass.equals(type.getName()) && !storedName.equals(descriptor.getFullName())) {
            return null;
        }
        if (!storedName.equals(LiteMessages.LITE)) {
            MessageLayouts.check(storedLayout, descriptor);
        }
        return this::read;
    }
}
