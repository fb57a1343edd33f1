package dev.headrace.kafka;

import static dev.headrace.kafka.Kafka.await;
import static dev.headrace.kafka.Kafka.env;
import static dev.headrace.kafka.Kafka.forEach;
import static dev.headrace.kafka.Kafka.numbers;
import static dev.headrace.kafka.Kafka.sink;
import static dev.headrace.kafka.Kafka.source;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headrace.datastream.StreamExecutionEnvironment;
import dev.headrace.datastream.connector.DeadLetter;
import dev.headrace.datastream.eventtime.WatermarkStrategy;
import dev.headrace.datastream.job.JobClient;
import dev.headrace.kafka.broker.LocalBroker;
import dev.headrace.kafka.schema.HeadraceSerde;
import java.io.ObjectInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the first release stored opens whole. {@code WriteRelease}, beside the files, says what they hold. */
class ReleaseTest {
    private static final Path STORED = Path.of("src/test/resources/release-1");

    @TempDir
    Path folder;

    @Test
    void aDeadLetterIsRead() throws Exception {
        DeadLetter letter =
                new DeadLetter("topic orders, partition 1", "offset 42", new byte[] {'a', -1}, "It is not UTF-8.");

        assertThat(HeadraceSerde.of(DeadLetter.class).deserialize(Files.readAllBytes(STORED.resolve("letter.message"))))
                .isEqualTo(letter);
        try (var in = new ObjectInputStream(Files.newInputStream(STORED.resolve("letter.ser")))) {
            assertThat(in.readObject()).isEqualTo(letter);
        }
    }

    @Test
    @Tag("slow")
    void aCheckpointAndASavepointWriteWhatTheyHoldAndReadOn() throws Exception {
        try (Stream<Path> files = Files.walk(STORED.resolve("checkpoints"))) {
            for (Path file : files.toList()) {
                Files.copy(file, folder.resolve(STORED.relativize(file)));
            }
        }
        Map<String, String> forEver = Map.of("offsets.retention.minutes", "" + Integer.MAX_VALUE);
        try (LocalBroker broker = new LocalBroker(forEver, STORED.resolve("broker.zip"))) {
            restore(
                    broker,
                    "checkpoint",
                    env(
                            1,
                            "execution.checkpointing.dir",
                            folder.resolve("checkpoints").toString()));
            restore(
                    broker,
                    "savepoint",
                    env(
                            3,
                            "execution.state-recovery.path",
                            STORED.resolve("savepoint").toString()));
        }
    }

    private static void restore(LocalBroker broker, String name, StreamExecutionEnvironment env) throws Exception {
        env.enableCheckpointing(100)
                .fromSource(source(broker.address(), name + "-in").build(), WatermarkStrategy.noWatermarks(), "input")
                .sinkTo(sink(broker.address(), name + "-out").build());
        Callable<List<String>> written = () -> {
            List<String> values = new ArrayList<>();
            forEach(broker, name + "-out", "read_committed", message -> values.add(message.value()));
            return values;
        };
        try (JobClient job = env.executeAsync(name)) {
            await(job, () -> written.call().containsAll(List.of("148", "149")));
            job.drain().get();
        }
        assertThat(written.call()).containsExactlyInAnyOrderElementsOf(numbers(0, 150));
    }
}
