package dev.headrace.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.headrace.kafka.broker.LocalBroker;
import dev.headrace.kafka.schema.SimpleStringSchema;
import dev.headrace.kafka.sink.KafkaRecordSerializationSchema;
import dev.headrace.kafka.sink.KafkaSink;
import dev.headrace.kafka.sink.KafkaSinkBuilder;
import dev.headrace.kafka.source.KafkaSource;
import dev.headrace.kafka.source.KafkaSourceBuilder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringDeserializer;

/** The one broker that all tests share, and plain clients to fill and read its topics. */
public final class Kafka {
    private static final AtomicInteger TOPICS = new AtomicInteger();
    private static LocalBroker broker;

    private Kafka() {}

    public static synchronized LocalBroker broker() {
        if (broker == null) {
            try {
                broker = new LocalBroker();
            } catch (Exception e) {
                throw new IllegalStateException("The broker did not start.", e);
            }
            Runtime.getRuntime().addShutdownHook(new Thread(Kafka::stop));
        }
        return broker;
    }

    private static void stop() {
        try {
            broker.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static String newTopic(int partitions) throws Exception {
        String name = "topic" + TOPICS.incrementAndGet();
        broker().createTopic(name, partitions);
        return name;
    }

    /** A port on which connections are never answered. */
    public static ServerSocket silentServer() throws IOException {
        return new ServerSocket(0, 50, InetAddress.getByAddress(new byte[] {127, 0, 0, 1}));
    }

    public static KafkaSourceBuilder<String> source(String address, String topic) {
        return KafkaSource.<String>builder()
                .setBootstrapServers(address)
                .setTopics(topic)
                .setValueOnlyDeserializer(new SimpleStringSchema());
    }

    public static KafkaSourceBuilder<String> source(String topic) {
        return source(broker().address(), topic);
    }

    public static KafkaSinkBuilder<String> sink(String address, String topic) {
        return KafkaSink.<String>builder()
                .setBootstrapServers(address)
                .setRecordSerializer(KafkaRecordSerializationSchema.builder()
                        .setTopic(topic)
                        .setValueSerializationSchema(new SimpleStringSchema())
                        .build());
    }

    public static KafkaSinkBuilder<String> sink(String topic) {
        return sink(broker().address(), topic);
    }

    public static KafkaProducer<byte[], byte[]> producer(Map<String, Object> settings) {
        Map<String, Object> all = new HashMap<>(settings);
        all.put("bootstrap.servers", broker().address());
        return new KafkaProducer<>(all, new ByteArraySerializer(), new ByteArraySerializer());
    }

    public static ProducerRecord<byte[], byte[]> message(String topic, int partition, Long timestamp, String value) {
        return new ProducerRecord<>(topic, partition, timestamp, null, value.getBytes(UTF_8));
    }

    public static void send(List<ProducerRecord<byte[], byte[]>> messages) throws Exception {
        try (var producer = producer(Map.of())) {
            for (Future<?> answer : messages.stream().map(producer::send).toList()) {
                answer.get();
            }
        }
    }

    /** Sends the numbers as text, each to the partition that is its remainder. */
    public static void sendNumbers(String topic, int partitions, int from, int to) throws Exception {
        send(IntStream.range(from, to)
                .mapToObj(number -> message(topic, number % partitions, null, String.valueOf(number)))
                .toList());
    }

    public static List<String> numbers(int from, int to) {
        return IntStream.range(from, to).mapToObj(String::valueOf).toList();
    }

    /** All that was written before the call, once the transactions among it have ended. */
    public static List<ConsumerRecord<String, String>> read(String topic, String isolation) {
        try (var consumer = consumer(isolation);
                var uncommitted = consumer("read_uncommitted")) {
            List<TopicPartition> partitions = consumer.partitionsFor(topic).stream()
                    .map(info -> new TopicPartition(topic, info.partition()))
                    .toList();
            Map<TopicPartition, Long> ends = uncommitted.endOffsets(partitions);
            consumer.assign(partitions);
            List<ConsumerRecord<String, String>> messages = new ArrayList<>();
            while (partitions.stream().anyMatch(partition -> consumer.position(partition) < ends.get(partition))) {
                consumer.poll(Duration.ofMillis(20)).forEach(messages::add);
            }
            return messages;
        }
    }

    public static List<String> committedValues(String topic) {
        return read(topic, "read_committed").stream().map(ConsumerRecord::value).toList();
    }

    private static KafkaConsumer<String, String> consumer(String isolation) {
        return new KafkaConsumer<>(
                Map.of(
                        "bootstrap.servers",
                        broker().address(),
                        "isolation.level",
                        isolation,
                        "auto.offset.reset",
                        "earliest",
                        "fetch.max.wait.ms",
                        10),
                new StringDeserializer(),
                new StringDeserializer());
    }

    /** Returns when the condition holds. The test's time-out ends a wait in vain. */
    public static void await(Callable<Boolean> condition) throws Exception {
        while (!condition.call()) {
            Thread.sleep(100);
        }
    }
}
