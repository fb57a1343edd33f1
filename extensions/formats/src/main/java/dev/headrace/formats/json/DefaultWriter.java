package dev.headrace.formats.json;

import dev.headrace.types.InvalidTypesException;
import dev.headrace.types.TypeInformation;
import java.io.ByteArrayOutputStream;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.databind.ObjectWriter;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.ValueSerializer;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.ser.impl.UnknownSerializer;

/** Writes with the {@link DefaultMapper}. */
final class DefaultWriter<T> implements JsonWriter<T> {
    final JsonMapper mapper;
    final ObjectWriter writer;
    final SerializationContext context;
    final ValueSerializer<?> root;
    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    private @Nullable JsonGenerator generator;

    DefaultWriter(TypeInformation<T> type, Medium medium) {
        JavaTypes types = new JavaTypes(true);
        Type declared = types.of(type);
        mapper = DefaultMapper.forWriting(types, medium);
        context = mapper._serializationContext();
        try {
            root = context.findRootValueSerializer(mapper.constructType(declared));
        } catch (JacksonException e) {
            throw new InvalidTypesException(type + " cannot be written: " + Mismatch.reasonOf(e), e);
        }
        Class<?> raw = type.getTypeClass();
        if (root instanceof UnknownSerializer && raw != Object.class && !Modifier.isAbstract(raw.getModifiers())) {
            throw new InvalidTypesException(type + " has no getter and only private fields, so there is nothing to"
                    + " write. Add getters, or put @JsonProperty on the fields that may be seen.");
        }
        // Where the class says all, a subclass is written as itself, unless it has to fit the columns.
        writer = medium != Medium.TABLE && declared instanceof Class<?> && !Modifier.isFinal(raw.getModifiers())
                ? mapper.writer()
                : mapper.writerFor(mapper.constructType(declared));
    }

    @Override
    public byte[] write(T record) {
        // One that has thrown stands within an object.
        JsonGenerator out = generator != null ? generator : mapper.createGenerator(bytes);
        generator = null;
        bytes.reset();
        try {
            writer.writeValue(out, record);
        } catch (JacksonException e) {
            throw unwritable(record, e);
        }
        out.flush();
        generator = out;
        return bytes.toByteArray();
    }

    static IllegalArgumentException unwritable(Object record, Exception cause) {
        return new IllegalArgumentException(
                "A " + record.getClass().getName() + " cannot be written: " + cause.getMessage(), cause);
    }
}
