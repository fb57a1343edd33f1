package dev.headrace.compatibility.runner;

import static dev.headrace.compatibility.runner.OnFlink.onFlink;
import static dev.headrace.kafka.Kafka.await;
import static dev.headrace.kafka.Kafka.awaitChanges;
import static dev.headrace.kafka.Kafka.broker;
import static dev.headrace.kafka.Kafka.committedValues;
import static dev.headrace.kafka.Kafka.forEach;
import static dev.headrace.kafka.Kafka.guestSink;
import static dev.headrace.kafka.Kafka.newTopic;
import static dev.headrace.kafka.Kafka.numbers;
import static dev.headrace.kafka.Kafka.sendNumbers;
import static dev.headrace.kafka.Kafka.sink;
import static dev.headrace.kafka.Kafka.source;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headrace.datastream.DataStream;
import dev.headrace.datastream.StreamExecutionEnvironment;
import dev.headrace.datastream.connector.DeadLetter;
import dev.headrace.datastream.connector.DiscardingSink;
import dev.headrace.datastream.eventtime.WatermarkStrategy;
import dev.headrace.datastream.job.JobClient;
import dev.headrace.kafka.broker.LocalBroker;
import dev.headrace.kafka.source.KafkaSourceBuilder;
import dev.headrace.memory.MemorySize;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.ConsumerInterceptor;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class KafkaOnFlinkTest {
    private static final String FROM = "execution.state-recovery.path";
    private static final String RESTARTS = "restart-strategy.type";
    private static final AtomicBoolean FAIL = new AtomicBoolean();
    private static final AtomicLong PASSED = new AtomicLong();

    @TempDir
    Path folder;

    private static List<String> stripped(LocalBroker broker, String topic) {
        List<String> values = new ArrayList<>();
        forEach(
                broker,
                topic,
                "read_committed",
                message -> values.add(message.value().strip()));
        return values;
    }

    private static List<String> sorted(LocalBroker broker, String topic) {
        return stripped(broker, topic).stream()
                .sorted(Comparator.comparing(Integer::valueOf))
                .toList();
    }

    private static DataStream<String> read(StreamExecutionEnvironment env, KafkaSourceBuilder<String> source) {
        return env.fromSource(source.build(), WatermarkStrategy.noWatermarks(), "input");
    }

    private static JobClient relay(StreamExecutionEnvironment env, String input, String output) throws Exception {
        read(env.enableCheckpointing(200), source(input))
                .keyBy(text -> text.hashCode() % 16)
                .map(text -> {
                    if (FAIL.getAndSet(false)) {
                        throw new IllegalStateException("Asked to fail.");
                    }
                    return text;
                })
                .sinkTo(sink(output).build());
        return env.executeAsync();
    }

    @Test
    void failoverAndRescalingLoseAndDoubleNothing() throws Exception {
        String input = newTopic(4);
        String output = newTopic(2);
        sendNumbers(input, 4, 0, 5000);
        JobClient first = relay(onFlink(2, RESTARTS, "fixed-delay"), input, output);
        await(first, () -> committedValues(output).size() == 5000);
        FAIL.set(true);
        sendNumbers(input, 4, 5000, 10_000);
        await(first, () -> committedValues(output).size() > 5000);
        sendNumbers(input, 4, 10_000, 15_000);
        String savepoint = first.stopWithSavepoint(false, folder.toString()).get();

        try (JobClient second = relay(onFlink(3, FROM, savepoint), input, output)) {
            sendNumbers(input, 4, 15_000, 15_100);
            await(second, () -> committedValues(output).size() >= 15_100);
            second.drain().get();
        }
        assertThat(FAIL).isFalse();
        assertThat(sorted(broker(), output)).isEqualTo(numbers(0, 15_100));
    }

    /** The source stays open, so only checkpoints that the sink has asked for can commit. */
    @Test
    void aBacklogBringsCheckpointsForward() throws Exception {
        String input = newTopic(1);
        String output = newTopic(1);
        sendNumbers(input, 1, 0, 30_000);
        var env = onFlink(1).enableCheckpointing(36_000_000);
        read(env, source(input))
                .map(text -> text + " ".repeat(10_000))
                .sinkTo(sink(output).build());

        try (JobClient job = env.executeAsync()) {
            await(job, () -> stripped(broker(), output).size() > 15_000);
            job.stopWithSavepoint(false, folder.toString()).get();
        }
        List<String> written = stripped(broker(), output);
        assertThat(written).isEqualTo(numbers(0, written.size()));
        broker().deleteTopic(output);
    }

    private static JobClient burst(StreamExecutionEnvironment env, String input, String output) throws Exception {
        read(env.enableCheckpointing(36_000_000), source(input))
                .<String>flatMap((text, out) -> {
                    int first = 10_000 * Integer.parseInt(text);
                    IntStream.range(first, first + 10_000).forEach(number -> out.collect(number + " ".repeat(10_000)));
                    PASSED.incrementAndGet();
                })
                .returns(String.class)
                .sinkTo(sink(output)
                        .setMaxHeldSize(MemorySize.ofMebiBytes(1024))
                        .build());
        return env.executeAsync();
    }

    /** On Flink a savepoint of a running job commits nothing, so this one holds 200 MB. */
    @Test
    void heldOutputGoesThroughASavepointToAnotherParallelism() throws Exception {
        String input = newTopic(2);
        String output = newTopic(1);
        sendNumbers(input, 2, 0, 2);
        String savepoint;
        try (JobClient job = burst(onFlink(2), input, output)) {
            await(job, () -> PASSED.get() == 2);
            savepoint = job.triggerSavepoint(folder.toString()).get();
        }
        assertThat(committedValues(output)).isEmpty();

        try (JobClient job = burst(onFlink(3, FROM, savepoint), input, output)) {
            job.drain().get();
        }
        assertThat(sorted(broker(), output)).isEqualTo(numbers(0, 20_000));
        broker().deleteTopic(output);
    }

    @Test
    void aCommitBehindAQuotaTimesNoCheckpointOut() throws Exception {
        String input = newTopic(1);
        String output = newTopic(1);
        broker().setQuota(output, 200_000);
        awaitChanges();
        sendNumbers(input, 1, 0, 400);
        var env = onFlink(1, "execution.checkpointing.timeout", "3 s").enableCheckpointing(500);
        read(env, source(input))
                .map(text -> text + " ".repeat(10_000))
                .sinkTo(sink(output).setProperty("client.id", output).build());

        try (JobClient job = env.executeAsync()) {
            await(job, () -> stripped(broker(), output).size() == 400);
            job.drain().get();
        }
        assertThat(stripped(broker(), output)).isEqualTo(numbers(0, 400));
    }

    @Test
    void whatTheBrokerRefusesIsADeadLetter() throws Exception {
        String output = newTopic(1, Map.of("max.message.bytes", "2000"));
        String letters = newTopic(1);
        var env = onFlink(1, RESTARTS, "fixed-delay").enableCheckpointing(36_000_000);
        env.fromData("1", "2" + " ".repeat(5000), "3")
                .sinkTo(guestSink(output).build())
                .deadLetters()
                .rebalance()
                .map(DeadLetter::text)
                .sinkTo(sink(letters).build());

        assertThat(env.execute().getDeadLetterCount()).isEqualTo(1);
        assertThat(committedValues(output)).containsExactly("1", "3");
        assertThat(stripped(broker(), letters)).containsExactly("2");
    }

    /** It runs on the fetcher's thread. */
    public static final class OutOfHeap implements ConsumerInterceptor<byte[], byte[]> {
        @Override
        public ConsumerRecords<byte[], byte[]> onConsume(ConsumerRecords<byte[], byte[]> records) {
            throw new OutOfMemoryError("thrown by the test");
        }

        @Override
        public void onCommit(Map<TopicPartition, OffsetAndMetadata> offsets) {}

        @Override
        public void configure(Map<String, ?> settings) {}

        @Override
        public void close() {}
    }

    @ParameterizedTest
    @ValueSource(strings = {"flink", "embedded"})
    void anErrorOnTheFetchersThreadFailsTheJob(String runner) throws Exception {
        String input = newTopic(1);
        sendNumbers(input, 1, 0, 5);
        var env = onFlink(1, "headrace.runner", runner);
        read(env, source(input).setProperty("interceptor.classes", OutOfHeap.class.getName()))
                .sinkTo(new DiscardingSink<>());

        assertThatThrownBy(env::execute).hasMessageContainingAll("Source: input", "OutOfMemoryError");
    }

    /** {@code WriteRelease}, beside the files, says what they hold. */
    @Test
    void aSavepointOfTheReleasedRunnerWritesWhatItHoldsAndReadsOn() throws Exception {
        Path stored =
                Path.of("../extensions/kafka/src/test/resources/release-1").toRealPath();
        Map<String, String> forEver = Map.of("offsets.retention.minutes", "" + Integer.MAX_VALUE);
        try (LocalBroker broker = new LocalBroker(forEver, stored.resolve("broker.zip"))) {
            var env = onFlink(3, FROM, stored.resolve("flink-savepoint").toString())
                    .enableCheckpointing(200);
            read(env, source(broker.address(), "flink-in"))
                    .sinkTo(sink(broker.address(), "flink-out").build());
            try (JobClient job = env.executeAsync()) {
                await(job, () -> stripped(broker, "flink-out").containsAll(List.of("148", "149")));
                job.drain().get();
            }
            assertThat(sorted(broker, "flink-out")).isEqualTo(numbers(0, 150));
        }
    }
}
