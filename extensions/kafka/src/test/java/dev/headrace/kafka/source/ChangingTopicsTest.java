package dev.headrace.kafka.source;

import static dev.headrace.kafka.Kafka.await;
import static dev.headrace.kafka.Kafka.broker;
import static dev.headrace.kafka.Kafka.env;
import static dev.headrace.kafka.Kafka.message;
import static dev.headrace.kafka.Kafka.newTopic;
import static dev.headrace.kafka.Kafka.numbers;
import static dev.headrace.kafka.Kafka.send;
import static dev.headrace.kafka.Kafka.sendNumbers;
import static dev.headrace.kafka.Kafka.source;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headrace.datastream.connector.Sink;
import dev.headrace.datastream.eventtime.WatermarkStrategy;
import dev.headrace.datastream.functions.SharedHandle;
import dev.headrace.datastream.job.CloseableIterator;
import dev.headrace.datastream.job.JobClient;
import dev.headrace.datastream.job.JobStatus;
import dev.headrace.datastream.windowing.TumblingEventTimeWindows;
import dev.headrace.kafka.Warnings;
import dev.headrace.kafka.schema.SimpleStringSchema;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Topics that are deleted, or made anew, under a source. */
@Tag("slow")
class ChangingTopicsTest {
    private final Queue<String> read = new ConcurrentLinkedQueue<>();
    private final AtomicBoolean failing = new AtomicBoolean();

    @TempDir
    Path folder;

    private JobClient start(KafkaSourceBuilder<String> source) throws Exception {
        var env = env(
                1,
                "execution.checkpointing.dir",
                folder.toString(),
                "restart-strategy.type",
                "fixed-delay",
                "restart-strategy.fixed-delay.delay",
                "3 s");
        SharedHandle<Queue<String>> results = SharedHandle.of(read);
        SharedHandle<AtomicBoolean> fails = SharedHandle.of(failing);
        env.enableCheckpointing(50)
                .fromSource(source.build(), WatermarkStrategy.noWatermarks(), "kafka")
                .sinkTo(Sink.of(text -> {
                    if (fails.get().getAndSet(false)) {
                        throw new IOException("The sink is away.");
                    }
                    results.get().add(text);
                }));
        return env.executeAsync();
    }

    private static KafkaSourceBuilder<String> matching(String pattern) {
        return KafkaSource.<String>builder()
                .setBootstrapServers(broker().address())
                .setTopicPattern(Pattern.compile(pattern))
                .setProperty("request.timeout.ms", "2000")
                .setProperty("default.api.timeout.ms", "2000")
                .setValueOnlyDeserializer(new SimpleStringSchema());
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aTopicThatIsMadeAnewIsAnError(boolean duringRestart) throws Exception {
        String topic = newTopic(1);
        sendNumbers(topic, 1, 0, 3);
        try (JobClient job = start(source(topic))) {
            await(job, () -> read.size() == 3);
            job.triggerSavepoint(folder.toString()).get();
            if (duringRestart) {
                failing.set(true);
                sendNumbers(topic, 1, 3, 4);
                await(job, () -> job.getJobStatus().get() == JobStatus.RESTARTING);
            }
            broker().deleteTopic(topic);
            broker().createTopic(topic, 1);
            sendNumbers(topic, 1, 100, 110);

            assertThatThrownBy(job.getJobExecutionResult()::get).hasMessageContaining(topic + " has been created anew");
        }
        assertThat(read).containsExactlyElementsOf(numbers(0, 3));
    }

    /** Between two updates of its metadata, a consumer that has lost its topic fetches by name. */
    @ParameterizedTest
    @ValueSource(ints = {1, 10})
    void aTopicThatComesBackBeforeTheConsumerHearsOfItIsAnError(int messages) throws Exception {
        String topic = newTopic(1);
        sendNumbers(topic, 1, 0, 3);
        try (JobClient job = start(
                source(topic).setProperty("retry.backoff.ms", "3000").setProperty("retry.backoff.max.ms", "3000"))) {
            await(job, () -> read.size() == 3);
            broker().deleteTopic(topic);
            Thread.sleep(4000);
            broker().createTopic(topic, 1);
            sendNumbers(topic, 1, 100, 100 + messages);

            assertThatThrownBy(job.getJobExecutionResult()::get).hasMessageContaining(topic + " has been created anew");
        }
        assertThat(read).containsExactlyElementsOf(numbers(0, 3));
    }

    @Test
    void aNamedTopicThatIsDeletedIsAnError() throws Exception {
        String topic = newTopic(1);
        sendNumbers(topic, 1, 0, 3);
        try (JobClient job = start(source(topic)
                .setProperty("request.timeout.ms", "2000")
                .setProperty("default.api.timeout.ms", "2000"))) {
            await(job, () -> read.size() == 3);
            broker().deleteTopic(topic);

            assertThatThrownBy(job.getJobExecutionResult()::get).hasMessageContaining(topic + " has been deleted");
        }
    }

    @Test
    void eventTimeGoesOnWithoutAPatternsDeletedTopic() throws Exception {
        String kept = newTopic(1);
        broker().createTopic(kept + "-old", 1);
        long base = System.currentTimeMillis() / 1000 * 1000 - 60_000;
        send(List.of(
                message(kept + "-old", 0, base, "a"),
                message(kept, 0, base + 1, "a"),
                message(kept, 0, base + 5000, "later")));
        var stream = env(1).fromSource(
                        matching(kept + "(-old)?").build(), WatermarkStrategy.forMonotonousTimestamps(), "kafka");
        CloseableIterator<String> all = stream.collectAsync();
        try (var windows = stream.windowAll(TumblingEventTimeWindows.of(Duration.ofSeconds(1)))
                .reduce(String::concat)
                .executeAndCollect()) {
            assertThat(List.of(all.next(), all.next(), all.next())).contains("later");
            broker().deleteTopic(kept + "-old");

            assertThat(windows.next()).isEqualTo("aa");
        }
    }

    @Test
    void aPatternReadsATopicThatComesBackFromItsStartAndRestores() throws Exception {
        String topic = newTopic(1);
        var source = matching(topic).setProperty("partition.discovery.interval.ms", "200");
        sendNumbers(topic, 1, 0, 3);
        try (Warnings warnings = new Warnings();
                JobClient job = start(source)) {
            await(job, () -> read.size() == 3);
            broker().deleteTopic(topic);
            await(job, () -> warnings.text().contains(topic + " has been deleted"));
            broker().createTopic(topic, 1);
            sendNumbers(topic, 1, 3, 10);
            await(job, () -> read.size() == 10);
            job.stopWithSavepoint(false, folder.toString()).get();
        }
        sendNumbers(topic, 1, 10, 12);
        try (JobClient job = start(source)) {
            await(job, () -> read.contains("11"));
        }
        assertThat(read).containsExactlyElementsOf(numbers(0, 12));
    }
}
