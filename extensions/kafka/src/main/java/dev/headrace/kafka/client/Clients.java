package dev.headrace.kafka.client;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.function.Function;
import java.util.function.Predicate;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.AuthenticationException;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.SslAuthenticationException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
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
        return create(all -> new KafkaConsumer<>(all, new ByteArrayDeserializer(), new ByteArrayDeserializer()));
    }

    public Producer<byte[], byte[]> producer() throws IOException {
        return create(all -> new KafkaProducer<>(all, new ByteArraySerializer(), new ByteArraySerializer()));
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
        if (hasCause(thrown, cause -> cause instanceof InterruptException || cause instanceof InterruptedException)) {
            Thread.currentThread().interrupt();
            return new InterruptedIOException("Interrupted while trying to " + action + ".");
        }
        List<Throwable> causes = causesOf(thrown);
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

    public static boolean hasCause(Throwable thrown, Predicate<Throwable> test) {
        return causesOf(thrown).stream().anyMatch(test);
    }

    private static List<Throwable> causesOf(Throwable thrown) {
        List<Throwable> causes = new ArrayList<>();
        for (Throwable cause = thrown; cause != null && !causes.contains(cause); cause = cause.getCause()) {
            causes.add(cause);
        }
        return causes;
    }

    public static void warn(String message) {
        System.getLogger("dev.headrace.kafka").log(System.Logger.Level.WARNING, message);
    }
}
