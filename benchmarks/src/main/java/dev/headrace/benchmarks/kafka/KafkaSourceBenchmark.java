package dev.headrace.benchmarks.kafka;

import dev.headrace.datastream.StreamExecutionEnvironment;
import dev.headrace.datastream.accumulators.LongCounter;
import dev.headrace.datastream.connector.DiscardingSink;
import dev.headrace.datastream.eventtime.WatermarkStrategy;
import dev.headrace.datastream.rich.OpenContext;
import dev.headrace.datastream.rich.RichFilterFunction;
import dev.headrace.kafka.schema.SimpleStringSchema;
import dev.headrace.kafka.source.KafkaSource;
import dev.headrace.kafka.source.OffsetsInitializer;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** The time to read 300 MB of text from four partitions, with connecting and closing. Both consumers have the same settings. */
@State(Scope.Benchmark)
@Fork(
        value = 1,
        jvmArgs = {"-Xms1g", "-Xmx1g"})
@BenchmarkMode(Mode.SingleShotTime)
@Warmup(iterations = 4)
@Measurement(iterations = 6)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@SuppressWarnings("NullAway.Init")
public class KafkaSourceBenchmark {
    private static final int TOTAL_BYTES = 300_000_000;

    @Param({"100", "2000"})
    public int messageBytes;

    private Topic topic;

    @Setup
    public void fill() throws Exception {
        topic = new Topic();
        topic.fill(TOTAL_BYTES / messageBytes, messageBytes);
    }

    @TearDown
    public void stop() throws IOException {
        topic.close();
    }

    @Benchmark
    public long bareConsumer() {
        Map<String, Object> settings = Map.of(
                "bootstrap.servers",
                topic.address(),
                "auto.offset.reset",
                "earliest",
                "isolation.level",
                "read_committed",
                "max.poll.records",
                2000,
                "fetch.max.wait.ms",
                10);
        long characters = 0;
        try (var consumer = new KafkaConsumer<>(settings, new ByteArrayDeserializer(), new StringDeserializer())) {
            consumer.assign(IntStream.range(0, Topic.PARTITIONS)
                    .mapToObj(partition -> new TopicPartition(Topic.NAME, partition))
                    .toList());
            while (characters < TOTAL_BYTES) {
                for (ConsumerRecord<byte[], String> message : consumer.poll(Duration.ofSeconds(1))) {
                    characters += message.value().length();
                }
            }
        }
        return characters;
    }

    @Benchmark
    public long source() throws Exception {
        KafkaSource<String> source = KafkaSource.<String>builder()
                .setBootstrapServers(topic.address())
                .setTopics(Topic.NAME)
                .setBounded(OffsetsInitializer.latest())
                .setValueOnlyDeserializer(new SimpleStringSchema())
                .build();
        var env = StreamExecutionEnvironment.createLocalEnvironment(1);
        env.fromSource(source, WatermarkStrategy.forBoundedOutOfOrderness(Duration.ofSeconds(1)), "kafka")
                .filter(new Tally())
                .sinkTo(new DiscardingSink<>());
        Long characters = env.execute().getAccumulatorResult("characters");
        if (characters == null || characters != TOTAL_BYTES) {
            throw new IllegalStateException("The source read " + characters + " characters.");
        }
        return characters;
    }

    private static final class Tally extends RichFilterFunction<String> {
        private static final long serialVersionUID = 1L;

        private final LongCounter characters = new LongCounter();

        @Override
        public void open(OpenContext context) {
            getRuntimeContext().addAccumulator("characters", characters);
        }

        @Override
        public boolean filter(String text) {
            characters.add((long) text.length());
            return false;
        }
    }
}
