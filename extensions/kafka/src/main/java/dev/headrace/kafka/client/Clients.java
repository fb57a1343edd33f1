package dev.headrace.kafka.client;

import static dev.headrace.kafka.client.Causes.causesOf;
import static dev.headrace.kafka.client.Causes.hasCause;

import dev.headrace.datastream.connector.BadInputException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.Serializable;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.TreeSet;
import java.util.function.Function;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.common.ClusterResource;
import org.apache.kafka.common.ClusterResourceListener;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.AuthenticationException;
import org.apache.kafka.common.errors.ClusterAuthorizationException;
import org.apache.kafka.common.errors.GroupAuthorizationException;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.SslAuthenticationException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.TopicAuthorizationException;
import org.apache.kafka.common.errors.TransactionalIdAuthorizationException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.Deserializer;
import org.apache.kafka.common.serialization.Serializer;
import org.jspecify.annotations.Nullable;

/** Makes Kafka's clients from the user's properties, and words their failures. The properties may hold secrets. */
public final class Clients implements Serializable {
    public static final String SERVERS = "bootstrap.servers";

    private static final long serialVersionUID = 1L;

    private final HashMap<String, Object> properties;

    public Clients(Map<String, ?> properties) {
        this.properties = new HashMap<>(properties);
        if (get(SERVERS) == null) {
            throw new IllegalStateException("No Kafka broker is named. Call setBootstrapServers(\"host:port\").");
        }
    }

    /** All entries, with the inherited ones and those whose value is no string. */
    public static Map<String, Object> entriesOf(Properties given) {
        Map<String, Object> entries = new HashMap<>();
        given.stringPropertyNames().forEach(name -> entries.put(name, given.getProperty(name)));
        given.forEach((name, value) -> entries.put(name.toString(), value));
        return entries;
    }

    public @Nullable String get(String name) {
        Object value = properties.get(name);
        return value == null ? null : value.toString().strip();
    }

    public long getLong(String name, long otherwise) {
        String value = get(name);
        try {
            return value == null ? otherwise : Long.parseLong(value);
        } catch (NumberFormatException e) {
            throw new IllegalArgumentException(name + " must be a whole number, not \"" + value + "\".", e);
        }
    }

    public Clients with(String name, Object value) {
        Clients changed = new Clients(properties);
        changed.properties.put(name, value);
        return changed;
    }

    public Clients withDefault(String name, Object value) {
        return properties.containsKey(name) ? this : with(name, value);
    }

    public Admin admin() throws IOException {
        return create(Admin::create);
    }

    public Consumer<byte[], byte[]> consumer() throws IOException {
        return consumer(() -> {});
    }

    /** {@code onMetadata} runs whenever the consumer has learnt anew which topics there are, and where. */
    public Consumer<byte[], byte[]> consumer(Runnable onMetadata) throws IOException {
        Listening bytes = new Listening(onMetadata);
        return create(all -> new KafkaConsumer<>(all, bytes, new ByteArrayDeserializer()));
    }

    /** {@code onMetadata} is as for a consumer, and runs on the producer's own thread. */
    public Producer<byte[], byte[]> producer(Runnable onMetadata) throws IOException {
        Listening bytes = new Listening(onMetadata);
        return create(all -> new KafkaProducer<>(all, bytes, new ByteArraySerializer()));
    }

    @SuppressWarnings("UnusedException") // The JAAS parser quotes what it stumbled over, which may be the password.
    private <C> C create(Function<Map<String, Object>, C> constructor) throws IOException {
        try {
            return constructor.apply(new HashMap<>(properties));
        } catch (KafkaException e) {
            if (hasCause(e, Clients::isFromJaasParser)) {
                throw new IOException("sasl.jaas.config is malformed. Write it as: "
                        + "LoginModuleClass required username=\"...\" password=\"...\";");
            }
            // The innermost cause alone does not say which file or setting it is about.
            Throwable step = innermostOfKafka(e);
            throw failure("make a Kafka client" + (step.getCause() == null ? "" : " (" + step.getMessage() + ")"), e);
        }
    }

    private static Throwable innermostOfKafka(Throwable thrown) {
        return causesOf(thrown).stream()
                .filter(KafkaException.class::isInstance)
                .reduce(thrown, (outer, inner) -> inner);
    }

    private static boolean isFromJaasParser(Throwable thrown) {
        return Arrays.stream(thrown.getStackTrace())
                .anyMatch(frame -> frame.getClassName().equals("org.apache.kafka.common.security.JaasConfig"));
    }

    /** An exception that says what could not be done, why, and what to check. */
    public IOException failure(String action, Throwable thrown) {
        return failure(action, "Describe", thrown);
    }

    /** {@code onTopics} is the permission that the action needs on its topics. */
    public IOException failure(String action, String onTopics, Throwable thrown) {
        if (hasCause(thrown, cause -> cause instanceof InterruptException || cause instanceof InterruptedException)) {
            Thread.currentThread().interrupt();
            return new InterruptedIOException("Interrupted while trying to " + action + ".");
        }
        List<Throwable> causes = causesOf(thrown);
        for (Throwable cause : causes) {
            String permission = missingPermission(cause, onTopics);
            if (permission != null) {
                return new BadInputException(
                        "Cannot %s: the account lacks the permission %s. Grant it, and start the job again."
                                .formatted(action, permission),
                        thrown);
            }
        }
        String reason = String.valueOf(causes.get(causes.size() - 1));
        if (hasCause(thrown, SslAuthenticationException.class::isInstance)) {
            reason = "the TLS handshake with %s failed. Check ssl.truststore.* and the other ssl.* properties. (%s)"
                    .formatted(get(SERVERS), reason);
        } else if (hasCause(thrown, AuthenticationException.class::isInstance)) {
            reason = "the broker at %s did not accept the login. Check the sasl.* and ssl.* properties. (%s)"
                    .formatted(get(SERVERS), reason);
        } else if (hasCause(thrown, TimeoutException.class::isInstance)) {
            reason =
                    "no broker at %s answered in time. Check the address, that the broker runs, and security.protocol. (%s)"
                            .formatted(get(SERVERS), reason);
        }
        return new IOException("Cannot " + action + ": " + reason, thrown);
    }

    private @Nullable String missingPermission(Throwable cause, String onTopics) {
        if (cause instanceof TopicAuthorizationException refusal
                && !refusal.unauthorizedTopics().isEmpty()) {
            return onTopics + " on the topic " + String.join(", ", new TreeSet<>(refusal.unauthorizedTopics()));
        }
        // In a transaction's offsets, older clients report this with the error's text alone.
        if (cause instanceof TopicAuthorizationException
                || (cause.getClass() == KafkaException.class
                        && String.valueOf(cause.getMessage()).contains("Topic authorization failed"))) {
            return onTopics + " on the topic";
        }
        if (cause instanceof GroupAuthorizationException refusal) {
            return "Read on the group " + Objects.requireNonNullElse(refusal.groupId(), get("group.id"));
        }
        if (cause instanceof TransactionalIdAuthorizationException) {
            return "Write on the transactional id " + get("transactional.id");
        }
        return cause instanceof ClusterAuthorizationException
                ? "IdempotentWrite on the cluster, or Write on any topic"
                : null;
    }

    public static void warn(String message) {
        System.getLogger("dev.headrace.kafka").log(System.Logger.Level.WARNING, message);
    }

    /** Passes bytes through. A client tells its serializers of each update of its metadata, and has no other way to. */
    private record Listening(Runnable onMetadata)
            implements Serializer<byte[]>, Deserializer<byte[]>, ClusterResourceListener {
        @Override
        public void onUpdate(ClusterResource cluster) {
            onMetadata.run();
        }

        @Override
        public byte[] serialize(String topic, byte[] data) {
            return data;
        }

        @Override
        public byte[] deserialize(String topic, byte[] data) {
            return data;
        }

        @Override
        public void configure(Map<String, ?> settings, boolean isKey) {}

        @Override
        public void close() {}
    }
}
