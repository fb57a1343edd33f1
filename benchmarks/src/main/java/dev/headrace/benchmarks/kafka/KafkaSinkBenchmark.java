package dev.headrace.benchmarks.kafka;

import dev.headrace.datastream.StreamExecutionEnvironment;
import dev.headrace.kafka.schema.SimpleStringSchema;
import dev.headrace.kafka.sink.DeliveryGuarantee;
import dev.headrace.kafka.sink.KafkaRecordSerializationSchema;
import dev.headrace.kafka.sink.KafkaSink;
import java.io.IOException;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** The time to write a million messages of 100 bytes. The jobs take a checkpoint each second. */
@State(Scope.Benchmark)
@Fork(
        value = 1,
        jvmArgs = {"-Xms1g", "-Xmx1g"})
@BenchmarkMode(Mode.SingleShotTime)
@Warmup(iterations = 3)
@Measurement(iterations = 4)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@SuppressWarnings("NullAway.Init")
public class KafkaSinkBenchmark {
    private static final int MESSAGES = 1_000_000;
    private static final int MESSAGE_BYTES = 100;

    private Topic topic;

    @Setup
    public void start() throws Exception {
        topic = new Topic();
    }

    @TearDown
    public void stop() throws IOException {
        topic.close();
    }

    @Benchmark
    public void bareProducer() {
        topic.fill(MESSAGES, MESSAGE_BYTES);
    }

    @Benchmark
    public void atLeastOnce() throws Exception {
        write(DeliveryGuarantee.AT_LEAST_ONCE);
    }

    @Benchmark
    public void exactlyOnce() throws Exception {
        write(DeliveryGuarantee.EXACTLY_ONCE);
    }

    private void write(DeliveryGuarantee guarantee) throws Exception {
        var env = StreamExecutionEnvironment.createLocalEnvironment(1);
        env.enableCheckpointing(1000);
        env.fromSequence(1, MESSAGES)
                .map(number -> Topic.text(number, MESSAGE_BYTES))
                .sinkTo(KafkaSink.<String>builder()
                        .setBootstrapServers(topic.address())
                        .setDeliveryGuarantee(guarantee)
                        .setRecordSerializer(KafkaRecordSerializationSchema.builder()
                                .setTopic(Topic.NAME)
                                .setValueSerializationSchema(new SimpleStringSchema())
                                .build())
                        .build());
        env.execute();
    }
}
