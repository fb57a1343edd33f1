package dev.headrace.kafka.sink;

import static dev.headrace.kafka.Kafka.await;
import static dev.headrace.kafka.Kafka.awaitChanges;
import static dev.headrace.kafka.Kafka.broker;
import static dev.headrace.kafka.Kafka.committedValues;
import static dev.headrace.kafka.Kafka.env;
import static dev.headrace.kafka.Kafka.forEach;
import static dev.headrace.kafka.Kafka.newTopic;
import static dev.headrace.kafka.Kafka.numbers;
import static dev.headrace.kafka.Kafka.read;
import static dev.headrace.kafka.Kafka.sink;
import static dev.headrace.kafka.Kafka.source;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headrace.datastream.DataStream;
import dev.headrace.datastream.StreamExecutionEnvironment;
import dev.headrace.datastream.connector.DiscardingSink;
import dev.headrace.datastream.connector.Source;
import dev.headrace.datastream.eventtime.WatermarkStrategy;
import dev.headrace.datastream.job.JobClient;
import dev.headrace.datastream.windowing.TumblingEventTimeWindows;
import dev.headrace.memory.MemorySize;
import dev.headrace.types.Types;
import java.nio.file.Path;
import java.time.Duration;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** No amount of output, and no slow broker, fails the job. */
class LargeOutputTest {
    private static final String RESTARTS = "restart-strategy.type";
    private static final String TIMEOUT = "execution.checkpointing.timeout";

    @TempDir
    Path folder;

    static String padded(long number, int length) {
        return number + " ".repeat(length);
    }

    static List<String> stripped(String topic) {
        return committedValues(topic).stream().map(String::strip).toList();
    }

    private static DataStream<String> numbered(StreamExecutionEnvironment env, int count, int length) {
        return env.fromSequence(0, count - 1).map(number -> padded(number, length));
    }

    @Test
    void aBacklogBringsCheckpointsForwardAndOneRecordMayPassTheLimit() throws Exception {
        String output = newTopic(1);
        var env = env(1, RESTARTS, "none").enableCheckpointing(3_600_000);
        Source<Integer, ?> endless = Source.of(Types.INT, out -> {
            out.collect(3000);
            Thread.sleep(Long.MAX_VALUE);
        });
        env.fromSource(endless, WatermarkStrategy.noWatermarks(), "one record")
                .<String>flatMap(
                        (count, out) -> IntStream.range(0, count).forEach(number -> out.collect(padded(number, 1000))))
                .returns(String.class)
                .sinkTo(sink(output).setMaxHeldSize(MemorySize.ofMebiBytes(1)).build());

        try (JobClient job = env.executeAsync()) {
            await(job, () -> stripped(output).size() == 3000);
        }
        assertThat(stripped(output)).isEqualTo(numbers(0, 3000));
    }

    /** Each run is a JVM with less heap than a fifth of the output. The first is killed in the middle of its commit. */
    @Test
    @Tag("slow")
    void oneWatermarksResultsExceedTheHeapAndSurviveAKillAndRescaling() throws Exception {
        String output = newTopic(1);
        Jvm.run(folder, Relay.KILLED, "-Xmx64m", Burst.class.getName(), broker().address(), output, folder, 2, true);
        Jvm.run(folder, 0, "-Xmx64m", Burst.class.getName(), broker().address(), output, folder, 3, false);

        BitSet seen = new BitSet();
        forEach(broker(), output, "read_committed", message -> {
            int number = Integer.parseInt(message.value().strip());
            assertThat(seen.get(number)).as("%d came twice", number).isFalse();
            seen.set(number);
        });
        assertThat(seen.cardinality()).isEqualTo(Burst.KEYS);
        broker().deleteTopic(output);
    }

    /** The arguments are the broker, the topic, the folder for checkpoints, the parallelism, and whether to be killed. */
    static final class Burst {
        static final int KEYS = 35_000;

        public static void main(String[] args) throws Exception {
            var sink = sink(args[0], args[1]);
            if (Boolean.parseBoolean(args[4])) {
                AtomicInteger left = new AtomicInteger(KEYS / 3);
                Interrupted.InTransaction.action = () -> {
                    if (left.decrementAndGet() == 0) {
                        Runtime.getRuntime().halt(Relay.KILLED);
                    }
                };
                sink.setProperty("interceptor.classes", Interrupted.InTransaction.class.getName());
            }
            var env = env(Integer.parseInt(args[3]), RESTARTS, "none", "execution.checkpointing.dir", args[2]);
            env.enableCheckpointing(3_600_000)
                    .fromSequence(0, KEYS - 1)
                    .assignTimestampsAndWatermarks(
                            WatermarkStrategy.<Long>noWatermarks().withTimestampAssigner((number, earlier) -> 0))
                    .keyBy(number -> number)
                    .window(TumblingEventTimeWindows.of(Duration.ofDays(1)))
                    .reduce(Long::sum)
                    .map(number -> padded(number, 10_000))
                    .sinkTo(sink.build());
            env.execute();
        }
    }

    /** The commit lasts many times as long as a transaction or a checkpoint may. */
    @Test
    @Tag("slow")
    void aQuotaTimesOutNeitherTransactionsNorCheckpoints() throws Exception {
        String output = newTopic(2);
        broker().setQuota(output, 200_000);
        awaitChanges();
        var env = env(1, RESTARTS, "none", TIMEOUT, "2 s").enableCheckpointing(200);
        numbered(env, 800, 10_000)
                .sinkTo(sink(output)
                        .setProperty("client.id", output)
                        .setProperty("transaction.timeout.ms", "20000")
                        .build());
        // Keeps checkpoints coming while the first sink commits.
        env.fromSource(source(newTopic(1)).build(), WatermarkStrategy.noWatermarks(), "endless")
                .sinkTo(new DiscardingSink<>());

        try (JobClient job = env.executeAsync()) {
            await(job, () -> stripped(output).size() == 800);
        }
        assertThat(stripped(output)).containsExactlyInAnyOrderElementsOf(numbers(0, 800));
        assertThat(read(output, "read_uncommitted").size())
                .as("no transaction was aborted")
                .isEqualTo(800);
    }

    @Test
    @Tag("slow")
    void aMessageThatTakesLongerThanATransactionMayGetsMoreTime() throws Exception {
        String output = newTopic(1);
        broker().setQuota(output, 50_000);
        awaitChanges();
        var env = env(1, RESTARTS, "none").enableCheckpointing(200);
        numbered(env, 1, 700_000)
                .sinkTo(sink(output)
                        .setProperty("client.id", output)
                        .setProperty("transaction.timeout.ms", "2000")
                        .setProperty("max.block.ms", "2000")
                        .build());
        env.execute();

        assertThat(stripped(output)).containsExactly("0");
    }

    /** A full buffer would take longer than the messages in it may wait. */
    @Test
    @Tag("slow")
    void atLeastOnceSendsNoFasterThanTheQuota() throws Exception {
        String output = newTopic(1);
        broker().setQuota(output, 200_000);
        awaitChanges();
        var env = env(1, RESTARTS, "none", TIMEOUT, "2 s").enableCheckpointing(200);
        numbered(env, 800, 10_000)
                .sinkTo(sink(output)
                        .setDeliveryGuarantee(DeliveryGuarantee.AT_LEAST_ONCE)
                        .setProperty("client.id", output)
                        .setProperty("request.timeout.ms", "15000")
                        .setProperty("delivery.timeout.ms", "20000")
                        .build());
        env.execute();

        assertThat(stripped(output)).isEqualTo(numbers(0, 800));
    }
}
