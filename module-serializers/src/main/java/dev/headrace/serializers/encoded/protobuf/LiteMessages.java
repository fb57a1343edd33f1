package dev.headrace.serializers.encoded.protobuf;

import com.google.protobuf.ExtensionRegistryLite;
import com.google.protobuf.GeneratedMessageLite;
import com.google.protobuf.MessageLite;
import com.google.protobuf.Parser;
import dev.headrace.memory.DataInputView;
import dev.headrace.types.InvalidTypesException;
import dev.headrace.types.SerializerConfig;
import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The messages of a class that was generated for the lite runtime, which has no descriptors. */
final class LiteMessages extends Messages {
    static final String LITE = "lite";

    private static final String NUMBER = "_FIELD_NUMBER";

    private final Parser<? extends MessageLite> parser;
    private final List<Class<?>> reached = new ArrayList<>();
    private final ExtensionRegistryLite extensions = ExtensionRegistryLite.newInstance();
    private final boolean extendable;

    LiteMessages(Class<?> type, SerializerConfig config) {
        super(type, config);
        parser = defaultInstanceOf(type).getParserForType();
        reach(type);
        extendable = reached.stream().anyMatch(GeneratedMessageLite.ExtendableMessage.class::isAssignableFrom);
        if (extendable) {
            reached.stream().map(Class::getNestHost).distinct().forEach(file -> FileClasses.register(file, extensions));
        }
    }

    private void reach(Class<?> message) {
        if (GeneratedMessageLite.class.isAssignableFrom(message) && !reached.contains(message)) {
            reached.add(message);
            Arrays.stream(message.getDeclaredMethods())
                    .filter(method -> Modifier.isPublic(method.getModifiers())
                            && method.getName().startsWith("get"))
                    .map(Method::getReturnType)
                    .sorted(Comparator.comparing(Class::getName))
                    .forEach(this::reach);
        }
    }

    @Override
    byte[] headerOf(MessageLite message) throws IOException {
        // Nothing tells which extensions a lite message has, or where they come from.
        if (extendable
                && !parser.parsePartialFrom(message.toByteArray(), extensions).equals(message)) {
            throw new InvalidTypesException("Cannot serialize this " + type.getName() + ": it has an extension that "
                    + "the lite runtime cannot find again. Define the extension in the message's own file, without "
                    + "java_multiple_files, or generate the full classes.");
        }
        return FileClasses.NONE;
    }

    @Override
    public Object read(DataInputView frame) throws IOException {
        for (int left = frame.readVarInt(); left > 0; left--) {
            frame.skipString();
        }
        return parse(parser, extensions, frame);
    }

    /** The numbers of the fields, so that a change shows. */
    @Override
    public List<String> layout() {
        List<String> layout = new ArrayList<>(List.of(LITE));
        for (Class<?> message : reached) {
            layout.add(Arrays.stream(message.getFields())
                    .filter(field -> field.getName().endsWith(NUMBER))
                    .map(LiteMessages::numberIn)
                    .sorted()
                    .map(String::valueOf)
                    .collect(Collectors.joining(" ")));
        }
        return layout;
    }

    private static int numberIn(Field constant) {
        try {
            return constant.getInt(null);
        } catch (IllegalAccessException e) {
            throw new InvalidTypesException("Cannot read " + constant + ". Export its package.", e);
        }
    }

    @Override
    public @Nullable Reader readerOf(String storedClass, List<String> storedLayout) {
        return storedClass.equals(type.getName()) ? this::read : null;
    }
}
