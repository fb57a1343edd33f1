package dev.headrace.kafka.schema;

import dev.headrace.types.TypeHint;
import dev.headrace.types.TypeInformation;
import java.io.IOException;
import org.apache.kafka.common.errors.SerializationException;
import org.apache.kafka.common.serialization.Deserializer;
import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.common.serialization.Serializer;
import org.jspecify.annotations.Nullable;

/**
 * Headrace's serializers for Kafka: a {@link Serde} for any client, and a schema for the source and the sink. Each
 * message carries the schema of its class, so a program whose class has changed still reads it. Null is a tombstone.
 *
 * <p><b>Thread:</b> any number at once.
 */
public final class HeadraceSerde<T> implements Serde<T>, SerializationSchema<T>, DeserializationSchema<T> {
    private static final long serialVersionUID = 1L;

    private final TypeInformation<T> type;
    private final boolean withSchema;
    private final byte[][] earlierSchemas;
    private transient volatile @Nullable Messages<T> format;

    private HeadraceSerde(TypeInformation<T> type, boolean withSchema, byte[][] earlierSchemas) {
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
        return new HeadraceSerde<>(type, true, new byte[0][]);
    }

    /**
     * A serde whose messages carry only the fingerprint of their schema. Use it for keys, and where size counts.
     *
     * @param earlierSchemas the {@link #schema} of each other version of the class whose messages must be read
     */
    public HeadraceSerde<T> withoutSchema(byte[]... earlierSchemas) {
        return new HeadraceSerde<>(type, false, earlierSchemas.clone());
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

    private Messages<T> format() {
        Messages<T> known = format;
        if (known == null) {
            known = new Messages<>(type, earlierSchemas);
            format = known;
        }
        return known;
    }
}
