package dev.headrace.kafka.sink;

import static java.util.Objects.requireNonNull;

import dev.headrace.kafka.client.Plugins;
import dev.headrace.kafka.schema.SerializationSchema;
import java.io.Serializable;
import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.serialization.Serializer;
import org.jspecify.annotations.Nullable;

/** Writes a message's key or its value. */
sealed interface KeyOrValue<T> extends Serializable {
    void open(SerializationSchema.InitializationContext context) throws Exception;

    byte @Nullable [] write(String topic, Headers headers, T element);

    /** The user's object, which may need closing. */
    @Nullable
    Object plugin();

    record OfSchema<T>(SerializationSchema<? super T> schema) implements KeyOrValue<T> {
        public OfSchema {
            requireNonNull(schema, "schema");
        }

        @Override
        public void open(SerializationSchema.InitializationContext context) throws Exception {
            schema.open(context);
        }

        @Override
        public byte @Nullable [] write(String topic, Headers headers, T element) {
            return schema.serialize(element);
        }

        @Override
        public Object plugin() {
            return schema;
        }
    }

    final class OfSerializer<T> implements KeyOrValue<T> {
        private static final long serialVersionUID = 1L;

        private final Class<? extends Serializer<? super T>> type;
        private final HashMap<String, String> configuration;
        private final boolean forKeys;
        private transient @Nullable Serializer<? super T> serializer;

        OfSerializer(Class<? extends Serializer<? super T>> type, Map<String, String> configuration, boolean forKeys) {
            this.type = requireNonNull(type, "serializer");
            this.configuration = new HashMap<>(configuration);
            this.forKeys = forKeys;
        }

        @Override
        public void open(SerializationSchema.InitializationContext context) {
            serializer = Plugins.instantiate(type);
            serializer.configure(configuration, forKeys);
        }

        @Override
        public byte @Nullable [] write(String topic, Headers headers, T element) {
            return requireNonNull(serializer).serialize(topic, headers, element);
        }

        @Override
        public @Nullable Object plugin() {
            return serializer;
        }
    }
}
