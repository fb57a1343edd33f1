package dev.headrace.kafka.schema;

import dev.headrace.serializers.BinaryCodec;
import dev.headrace.types.SerializerConfig;
import dev.headrace.types.TypeHint;
import dev.headrace.types.TypeInformation;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.kafka.common.errors.SerializationException;
import org.apache.kafka.common.serialization.Deserializer;
import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.common.serialization.Serializer;
import org.jspecify.annotations.Nullable;

/**
 * Headrace's serializers for Kafka: a {@link Serde} for any client, and a schema for the source and the sink. Each
 * message carries the schema of its class, so a program whose class has changed still reads it. Null is a tombstone.
 * Whoever writes to a topic cannot choose what is made of it: only the classes that the type declares are read.
 *
 * <p><b>Thread:</b> any number at once.
 */
public final class HeadraceSerde<T> implements Serde<T>, SerializationSchema<T>, DeserializationSchema<T> {
    private static final long serialVersionUID = 1L;

    private final TypeInformation<T> type;
    private final Class<?>[] allowed;
    private final boolean withSchema;
    private final byte[][] earlierSchemas;
    private transient volatile @Nullable SerdeFormat<T> format;

    private HeadraceSerde(TypeInformation<T> type, Class<?>[] allowed, boolean withSchema, byte[][] earlierSchemas) {
        this.allowed = allowed;
        this.type = type;
        this.withSchema = withSchema;
        this.earlierSchemas = earlierSchemas;
    }

    public static <T> HeadraceSerde<T> of(Class<T> type) {
        return of(TypeInformation.of(type));
    }

    public static <T> HeadraceSerde<T> of(TypeHint<T> type) {
        return of(type.getTypeInfo());
    }

    public static <T> HeadraceSerde<T> of(TypeInformation<T> type) {
        return new HeadraceSerde<>(type, new Class<?>[0], true, new byte[0][]);
    }

    /**
     * A serde whose messages carry only the fingerprint of their schema. Use it for keys, and where size counts.
     *
     * @param earlierSchemas the {@link #schema} of each other version of the class whose messages must be read
     */
    public HeadraceSerde<T> withoutSchema(byte[]... earlierSchemas) {
        return new HeadraceSerde<>(type, allowed, false, earlierSchemas.clone());
    }

    /**
     * A serde that also reads these classes and their subclasses, where the type says only {@code Object} or names an
     * interface of the JDK.
     */
    public HeadraceSerde<T> allowing(Class<?>... classes) {
        Class<?>[] all = Stream.concat(Stream.of(allowed), Stream.of(classes)).toArray(Class<?>[]::new);
        return new HeadraceSerde<>(type, all, withSchema, earlierSchemas);
    }

    /** The schema of the messages written so far, to keep for {@link #withoutSchema}. */
    public byte[] schema() {
        return format().schema();
    }

    @Override
    public byte @Nullable [] serialize(@Nullable T element) {
        return element == null ? null : format().write(element, withSchema);
    }

    @Override
    public @Nullable T deserialize(byte @Nullable [] message) throws IOException {
        return message == null ? null : format().read(message);
    }

    @Override
    public Serializer<T> serializer() {
        return (topic, element) -> serialize(element);
    }

    @Override
    public Deserializer<T> deserializer() {
        return (topic, message) -> {
            try {
                return deserialize(message);
            } catch (IOException e) {
                throw new SerializationException(
                        "Cannot read a message of topic " + topic + " as " + type + ": " + e.getMessage(), e);
            }
        };
    }

    @Override
    public TypeInformation<T> getProducedType() {
        return type;
    }

    private SerdeFormat<T> format() {
        SerdeFormat<T> known = format;
        if (known == null) {
            List<TypeInformation<?>> declared = new ArrayList<>(List.of(type));
            Stream.of(allowed).forEach(other -> declared.add(TypeInformation.of(other)));
            known = new SerdeFormat<>(
                    BinaryCodec.of(type, new SerializerConfig().restrictTo(declared)), earlierSchemas);
            format = known;
        }
        return known;
    }
}
