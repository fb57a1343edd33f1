package dev.headrace.kafka.source;

import static dev.headrace.kafka.Kafka.allow;
import static dev.headrace.kafka.Kafka.asGuest;
import static dev.headrace.kafka.Kafka.env;
import static dev.headrace.kafka.Kafka.newTopic;
import static dev.headrace.kafka.Kafka.numbers;
import static dev.headrace.kafka.Kafka.send;
import static dev.headrace.kafka.Kafka.sendNumbers;
import static dev.headrace.kafka.Kafka.source;
import static dev.headrace.kafka.source.KafkaSourceTest.stream;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import dev.headrace.datastream.DataStreamSource;
import dev.headrace.datastream.connector.DeadLetter;
import dev.headrace.datastream.eventtime.WatermarkStrategy;
import dev.headrace.datastream.job.CloseableIterator;
import dev.headrace.kafka.Warnings;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.net.URL;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.errors.AuthenticationException;
import org.apache.kafka.common.errors.SerializationException;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.common.resource.ResourceType;
import org.apache.kafka.common.serialization.Deserializer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What is no fault of a message does not make it a dead letter. */
class SourceFailuresTest {
    private static final Queue<Callable<?>> FAULTS = new ConcurrentLinkedQueue<>();
    private static final AtomicInteger OPEN = new AtomicInteger();

    /** From the third message on, each call runs one of the faults. */
    public static final class AskingRegistry implements Deserializer<String> {
        @Override
        public void configure(Map<String, ?> settings, boolean isKey) {
            OPEN.incrementAndGet();
        }

        @Override
        public String deserialize(String topic, byte[] bytes) {
            String text = new String(bytes, UTF_8);
            Callable<?> fault = Integer.parseInt(text) < 2 ? null : FAULTS.poll();
            try {
                return fault == null ? text : "unexpected " + fault.call();
            } catch (Exception e) {
                throw new SerializationException("The schema cannot be fetched.", e);
            }
        }

        @Override
        public void close() {
            OPEN.decrementAndGet();
        }
    }

    private static Callable<?> throwing(Exception thrown) {
        return () -> {
            throw thrown;
        };
    }

    private static DataStreamSource<String> asking(KafkaSourceBuilder<String> source) {
        return stream(
                source.setBounded(OffsetsInitializer.latest())
                        .setDeserializer(KafkaRecordDeserializationSchema.valueOnly(AskingRegistry.class)),
                1);
    }

    @AfterEach
    void reset() {
        FAULTS.clear();
        assertThat(OPEN.getAndSet(0)).as("deserializers that were not closed").isZero();
    }

    @Test
    void aMessageIsTriedAgainWhileTheRegistryIsAway() throws Exception {
        String topic = newTopic(1);
        sendNumbers(topic, 1, 0, 5);
        HttpServer registry =
                HttpServer.create(new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), 0), 0);
        registry.createContext("/", exchange -> exchange.sendResponseHeaders(503, -1));
        registry.start();
        URL address = URI.create("http://127.0.0.1:" + registry.getAddress().getPort() + "/schemas/1")
                .toURL();
        IOException cutOff = new IOException("unexpected end of stream");
        cutOff.setStackTrace(new StackTraceElement[] {new StackTraceElement("okhttp3.Call", "execute", null, -1)});
        FAULTS.addAll(List.of(
                throwing(cutOff),
                throwing(new SQLException("the database system is starting up", "57P03")),
                () -> address.openConnection(Proxy.NO_PROXY).getInputStream(),
                throwing(new org.apache.kafka.common.errors.TimeoutException("no answer")),
                throwing(new ConnectException("refused"))));
        try {
            var stream = asking(source(topic));
            CloseableIterator<DeadLetter> letters = stream.deadLetters().collectAsync();
            assertThat(stream.executeAndCollect(10)).isEqualTo(numbers(0, 5));
            assertThat(letters.hasNext()).isFalse();
            assertThat(FAULTS).isEmpty();
        } finally {
            registry.stop(0);
        }
    }

    @Test
    @Tag("slow")
    void aLongOutageOrARefusedLoginFailsTheJobAndARestartLosesNothing() throws Exception {
        String topic = newTopic(1);
        sendNumbers(topic, 1, 0, 5);
        FAULTS.add(throwing(new AuthenticationException("401")));
        FAULTS.addAll(Collections.nCopies(8, throwing(new SocketTimeoutException("no answer"))));
        var stream = asking(
                source(topic).setProperty("request.timeout.ms", "2000").setProperty("default.api.timeout.ms", "2000"));
        stream.getExecutionEnvironment().enableCheckpointing(100);
        CloseableIterator<DeadLetter> letters = stream.deadLetters().collectAsync();

        try (Warnings warnings = new Warnings()) {
            assertThat(stream.executeAndCollect(10)).isEqualTo(numbers(0, 5));
            assertThat(warnings.text())
                    .contains("has failed for over 2000 ms at topic " + topic + ", partition 0, offset 2");
        }
        assertThat(letters.hasNext()).isFalse();
    }

    @Test
    void aLetterKeepsKeyAndHeaders() throws Exception {
        String topic = newTopic(1);
        byte[] key = {0, -1};
        send(List.of(new ProducerRecord<>(
                topic,
                0,
                key,
                "x".getBytes(UTF_8),
                new RecordHeaders().add("a=b", key).add("a=b", new byte[0]))));

        DeadLetter letter =
                asking(source(topic)).deadLetters().executeAndCollect(10).get(0);

        assertThat(letter.key()).isEqualTo(key);
        assertThat(letter.headerList())
                .containsExactly(new DeadLetter.Header("a=b", key), new DeadLetter.Header("a=b", new byte[0]));
    }

    @Test
    @Tag("slow")
    void aMissingPermissionIsNamedAndStopsTheJob() throws Exception {
        String topic = newTopic(1);
        sendNumbers(topic, 1, 0, 5);
        var source = source(topic)
                .setProperties(asGuest())
                .setGroupId(topic + "-readers")
                .setBounded(OffsetsInitializer.latest());
        Callable<List<String>> job = () -> env(1).enableCheckpointing(100)
                .fromSource(source.build(), WatermarkStrategy.noWatermarks(), "kafka")
                .executeAndCollect(10);

        assertThatThrownBy(job::call).hasMessageContainingAll("permission Read on the topic", topic);
        allow(AclOperation.DESCRIBE, ResourceType.TOPIC, topic);
        assertThatThrownBy(job::call).hasMessageContainingAll("permission Read on the topic", topic);
        allow(AclOperation.READ, ResourceType.TOPIC, topic);
        try (Warnings warnings = new Warnings()) {
            assertThat(job.call()).isEqualTo(numbers(0, 5));
            assertThat(warnings.text()).contains("permission Read on the group " + topic + "-readers");
        }
        source.setStartingOffsets(OffsetsInitializer.committedOffsets());
        assertThatThrownBy(job::call).hasMessageContaining("permission Read on the group " + topic + "-readers");
    }
}
