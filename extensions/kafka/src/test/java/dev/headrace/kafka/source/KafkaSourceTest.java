package dev.headrace.kafka.source;

import static dev.headrace.kafka.Kafka.broker;
import static dev.headrace.kafka.Kafka.message;
import static dev.headrace.kafka.Kafka.newTopic;
import static dev.headrace.kafka.Kafka.numbers;
import static dev.headrace.kafka.Kafka.send;
import static dev.headrace.kafka.Kafka.sendNumbers;
import static dev.headrace.kafka.Kafka.source;
import static dev.headrace.kafka.source.OffsetsInitializer.latest;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.headrace.datastream.DataStreamSource;
import dev.headrace.datastream.StreamExecutionEnvironment;
import dev.headrace.datastream.config.Configuration;
import dev.headrace.datastream.connector.DeadLetter;
import dev.headrace.datastream.eventtime.WatermarkStrategy;
import dev.headrace.datastream.job.CloseableIterator;
import dev.headrace.datastream.windowing.TumblingEventTimeWindows;
import dev.headrace.kafka.Kafka;
import dev.headrace.kafka.Warnings;
import dev.headrace.kafka.broker.LocalBroker;
import dev.headrace.kafka.schema.SimpleStringSchema;
import java.net.ServerSocket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.consumer.ConsumerInterceptor;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.utils.Utils;
import org.junit.jupiter.api.Test;

class KafkaSourceTest {
    static DataStreamSource<String> stream(KafkaSourceBuilder<String> source, int parallelism) {
        return stream(source, parallelism, WatermarkStrategy.noWatermarks());
    }

    private static DataStreamSource<String> stream(
            KafkaSourceBuilder<String> source, int parallelism, WatermarkStrategy<String> strategy) {
        return StreamExecutionEnvironment.createLocalEnvironment(parallelism)
                .fromSource(source.build(), strategy, "kafka");
    }

    static List<String> readAll(KafkaSourceBuilder<String> source) throws Exception {
        return stream(source.setBounded(latest()), 1).executeAndCollect(Integer.MAX_VALUE);
    }

    @Test
    void readsEachPartitionInOrderWithMoreOrFewerSubtasks() throws Exception {
        String topic = newTopic(4);
        sendNumbers(topic, 3, 0, 9000);
        for (var stream : List.of(
                stream(source(topic).setBounded(latest()), 2),
                stream(source(topic).setUnbounded(latest()), 1),
                stream(source(topic).setUnbounded(latest()), 5))) {
            List<Integer> read = stream.map(Integer::valueOf).executeAndCollect(10_000);
            assertThat(read.stream().sorted().map(String::valueOf).toList()).isEqualTo(numbers(0, 9000));
            assertThat(read.stream().filter(number -> number % 3 == 1).toList()).isSorted();
        }
    }

    @Test
    void startsAndStopsWhereItIsTold() throws Exception {
        String topic = newTopic(1);
        TopicPartition only = new TopicPartition(topic, 0);
        long base = System.currentTimeMillis();
        send(IntStream.range(0, 10)
                .mapToObj(number -> message(topic, 0, base + number * 10L, String.valueOf(number)))
                .toList());

        assertThat(readAll(source(topic).setStartingOffsets(OffsetsInitializer.timestamp(base + 65))))
                .isEqualTo(numbers(7, 10));
        assertThat(readAll(source(topic).setStartingOffsets(OffsetsInitializer.timestamp(base + 500))))
                .isEmpty();
        assertThat(readAll(source(topic).setStartingOffsets(latest()))).isEmpty();
        var between = KafkaSource.<String>builder()
                .setBootstrapServers(broker().address())
                .setPartitions(Set.of(only))
                .setDeserializer(KafkaRecordDeserializationSchema.valueOnly(StringDeserializer.class))
                .setStartingOffsets(OffsetsInitializer.offsets(Map.of(only, 2L)))
                .setBounded(OffsetsInitializer.timestamp(base + 50));
        assertThat(stream(between, 1).executeAndCollect(10)).isEqualTo(numbers(2, 5));
    }

    @Test
    void leavesOutAbortedMessagesAndEndsAfterATransactionMarker() throws Exception {
        String topic = newTopic(1);
        try (var producer = Kafka.producer(Map.of("transactional.id", topic))) {
            producer.initTransactions();
            producer.beginTransaction();
            producer.send(message(topic, 0, null, "kept")).get();
            producer.commitTransaction();
            producer.beginTransaction();
            producer.send(message(topic, 0, null, "aborted")).get();
            producer.abortTransaction();
        }
        var afterTheMarkers = OffsetsInitializer.offsets(Map.of(new TopicPartition(topic, 0), 4L));

        assertThat(stream(source(topic).setBounded(afterTheMarkers), 1).executeAndCollect(10))
                .containsExactly("kept");
        assertThat(stream(
                                source(topic)
                                        .setBounded(afterTheMarkers)
                                        .setProperty("interceptor.classes", Rebuilding.class.getName()),
                                1)
                        .executeAndCollect(10))
                .containsExactly("kept");
    }

    /** As interceptors were written before the client reported next offsets. */
    public static final class Rebuilding implements ConsumerInterceptor<byte[], byte[]> {
        @Override
        @SuppressWarnings({"deprecation", "removal"})
        public ConsumerRecords<byte[], byte[]> onConsume(ConsumerRecords<byte[], byte[]> records) {
            return new ConsumerRecords<>(records.partitions().stream()
                    .collect(Collectors.toMap(each -> each, each -> records.records(each))));
        }

        @Override
        public void onCommit(Map<TopicPartition, OffsetAndMetadata> offsets) {}

        @Override
        public void configure(Map<String, ?> settings) {}

        @Override
        public void close() {}
    }

    @Test
    void aPartitionThatIsFarAheadMakesNoRecordOfAnotherLate() throws Exception {
        String topic = newTopic(2);
        long base = System.currentTimeMillis() / 1000 * 1000 - 60_000;
        String padded = "1" + " ".repeat(1000);
        send(IntStream.range(0, 8000)
                .mapToObj(index -> message(topic, index / 4000, base + index % 4000, padded))
                .toList());
        WatermarkStrategy<String> aligned = WatermarkStrategy.<String>forMonotonousTimestamps()
                .withWatermarkAlignment("all", Duration.ofMillis(500), Duration.ofMillis(10));
        var stream = stream(source(topic).setUnbounded(latest()), 1, aligned);
        stream.getExecutionEnvironment().getConfig().setAutoWatermarkInterval(1);

        List<Integer> counts = stream.map(text -> Integer.valueOf(text.strip()))
                .windowAll(TumblingEventTimeWindows.of(Duration.ofSeconds(1)))
                .reduce(Integer::sum)
                .executeAndCollect(10);

        assertThat(counts).containsExactly(2000, 2000, 2000, 2000);
    }

    @Test
    void anEmptyPartitionIsNamedOrWithIdlenessPassedOver() throws Exception {
        String topic = newTopic(3);
        long base = System.currentTimeMillis() / 1000 * 1000 - 60_000;
        send(List.of(
                message(topic, 0, base, "a"),
                message(topic, 0, base + 5000, "later"),
                message(topic, 1, base + 5000, "later")));

        WatermarkStrategy<String> strategy = WatermarkStrategy.forMonotonousTimestamps();
        assertThat(stream(source(topic), 4, strategy.withIdleness(Duration.ofMillis(200)))
                        .windowAll(TumblingEventTimeWindows.of(Duration.ofSeconds(1)))
                        .allowedLateness(Duration.ofHours(1))
                        .reduce(String::concat)
                        .executeAndCollect(1))
                .containsExactly("a");

        var stalled = stream(source(topic), 1, strategy);
        stalled.getExecutionEnvironment()
                .configure(Configuration.fromMap(Map.of("headrace.watermark.stall-warning", "100 ms")));
        try (Warnings warnings = new Warnings();
                var running = stalled.executeAndCollect()) {
            assertThat(running.next()).isNotEmpty();
            Kafka.await(() -> warnings.text().contains(topic + "-2 (no watermark yet)"));
        }
    }

    @Test
    void aMalformedMessageStopsTheJobOrGoesToTheDeadLetters() throws Exception {
        String topic = newTopic(1);
        byte[] malformed = {'a', (byte) 0xFF};
        send(List.of(
                message(topic, 0, null, "first"),
                new ProducerRecord<>(topic, malformed),
                new ProducerRecord<>(topic, null),
                message(topic, 0, null, "last")));

        assertThatThrownBy(() -> readAll(source(topic)))
                .hasMessageContainingAll("topic " + topic + ", partition 0, offset 1", "not UTF-8");

        var stream = stream(source(topic).setBounded(latest()), 1);
        CloseableIterator<DeadLetter> rejected = stream.deadLetters().collectAsync();
        assertThat(stream.executeAndCollect(10)).containsExactly("first", "last");
        List<DeadLetter> letters = new ArrayList<>();
        rejected.forEachRemaining(letters::add);
        assertThat(letters).extracting(DeadLetter::position).containsExactly("offset 1", "offset 2");
        assertThat(letters.get(0).raw()).isEqualTo(malformed);
    }

    @Test
    void deletedMessagesAreNeverSkippedSilently() throws Exception {
        String topic = newTopic(1);
        TopicPartition only = new TopicPartition(topic, 0);
        sendNumbers(topic, 1, 0, 10);
        broker().admin()
                .deleteRecords(Map.of(only, RecordsToDelete.beforeOffset(6)))
                .all()
                .get();
        var fromTwo = source(topic).setStartingOffsets(OffsetsInitializer.offsets(Map.of(only, 2L)));

        assertThatThrownBy(() -> readAll(fromTwo))
                .hasMessageContainingAll("offsets 2 to 5 of " + only, "auto.offset.reset");
        try (Warnings warnings = new Warnings()) {
            assertThat(readAll(source(topic))).isEqualTo(numbers(6, 10));
            assertThat(warnings.text()).doesNotContain("offset");
            assertThat(readAll(fromTwo.setProperty("auto.offset.reset", "earliest")))
                    .isEqualTo(numbers(6, 10));
            assertThat(warnings.text()).contains("offsets 2 to 5", "from offset 6");
        }
    }

    @Test
    void whatIsMissingIsNamed() throws Exception {
        assertThatThrownBy(() -> readAll(source("misspelt"))).hasMessageContainingAll("misspelt", "does not exist");
        assertThatThrownBy(() -> readAll(KafkaSource.<String>builder()
                        .setBootstrapServers(broker().address())
                        .setTopicPattern(Pattern.compile("none.*"))
                        .setValueOnlyDeserializer(new SimpleStringSchema())))
                .hasMessageContaining("none of the topics that match none.* exists");
        String topic = newTopic(1);
        var committed = source(topic).setStartingOffsets(OffsetsInitializer.committedOffsets());
        assertThatThrownBy(committed::build).hasMessageContaining("setGroupId");
        assertThatThrownBy(() -> readAll(committed.setGroupId("new")))
                .hasMessageContaining(topic + "-0 has no start offset");
    }

    @Test
    void saysSoWhenNoBrokerAnswers() throws Exception {
        try (ServerSocket silent = Kafka.silentServer()) {
            String address = "127.0.0.1:" + silent.getLocalPort();
            var source = source(address, "orders")
                    .setProperty("default.api.timeout.ms", "200")
                    .setProperty("request.timeout.ms", "200");
            assertThatThrownBy(() -> readAll(source)).hasMessageContaining("no broker at " + address + " answered");
        }
    }

    @Test
    void logsInWithSaslAndKeepsPasswordsOutOfErrors() throws Exception {
        String topic = newTopic(1);
        sendNumbers(topic, 1, 0, 3);

        assertThat(readAll(withPassword(topic, LocalBroker.PASSWORD))).isEqualTo(numbers(0, 3));

        Throwable refused = catchThrowable(() -> readAll(withPassword(topic, "hunter2")));
        Throwable malformed = catchThrowable(() -> readAll(withPassword(topic, "say\"hunter2")));
        assertThat(refused).hasMessageContaining("did not accept the login");
        assertThat(malformed).hasMessageContaining("sasl.jaas.config is malformed");
        assertThat(Stream.of(refused, malformed).map(Utils::stackTrace)).noneMatch(text -> text.contains("hunter2"));
    }

    @Test
    void writesAndReadsOverTlsAndSaysWhenTheBrokerIsNotTrusted() throws Exception {
        String topic = newTopic(1);
        Properties tls = new Properties();
        tls.putAll(broker().tlsProperties());
        var env = StreamExecutionEnvironment.createLocalEnvironment(1);
        env.enableCheckpointing(100);
        env.fromData(numbers(0, 3))
                .sinkTo(Kafka.sink(broker().tlsAddress(), topic)
                        .setKafkaProducerConfig(tls)
                        .build());
        env.execute();
        // Waits until the broker has marked the transaction as committed.
        assertThat(Kafka.committedValues(topic)).hasSize(3);

        assertThat(readAll(source(broker().tlsAddress(), topic).setProperties(tls)))
                .isEqualTo(numbers(0, 3));
        assertThatThrownBy(() -> readAll(source(broker().tlsAddress(), topic).setProperty("security.protocol", "SSL")))
                .hasMessageContainingAll("TLS handshake with " + broker().tlsAddress(), "ssl.truststore");
        Throwable locked = catchThrowable(() -> readAll(source(broker().tlsAddress(), topic)
                .setProperties(tls)
                .setProperty("ssl.truststore.password", "hunter2")));
        assertThat(locked).hasMessageContainingAll("Cannot make a Kafka client", ".p12");
        assertThat(Utils.stackTrace(locked)).doesNotContain("hunter2");
    }

    private static KafkaSourceBuilder<String> withPassword(String topic, String password) {
        return source(broker().saslAddress(), topic)
                .setProperty("security.protocol", "SASL_PLAINTEXT")
                .setProperty("sasl.mechanism", "PLAIN")
                .setProperty(
                        "sasl.jaas.config",
                        "org.apache.kafka.common.security.plain.PlainLoginModule required username=\"%s\" password=\"%s\";"
                                .formatted(LocalBroker.USER, password));
    }
}
