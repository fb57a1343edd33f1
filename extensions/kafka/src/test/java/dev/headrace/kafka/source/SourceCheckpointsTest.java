package dev.headrace.kafka.source;

import static dev.headrace.kafka.Kafka.await;
import static dev.headrace.kafka.Kafka.broker;
import static dev.headrace.kafka.Kafka.newTopic;
import static dev.headrace.kafka.Kafka.numbers;
import static dev.headrace.kafka.Kafka.sendNumbers;
import static dev.headrace.kafka.Kafka.source;
import static dev.headrace.kafka.source.KafkaSourceTest.readAll;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headrace.datastream.StreamExecutionEnvironment;
import dev.headrace.datastream.config.CheckpointingOptions;
import dev.headrace.datastream.config.Configuration;
import dev.headrace.datastream.connector.Sink;
import dev.headrace.datastream.eventtime.WatermarkStrategy;
import dev.headrace.datastream.functions.SharedHandle;
import dev.headrace.datastream.job.JobClient;
import dev.headrace.kafka.Warnings;
import dev.headrace.kafka.schema.SimpleStringSchema;
import java.nio.file.Path;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.regex.Pattern;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SourceCheckpointsTest {
    private final Queue<String> read = new ConcurrentLinkedQueue<>();

    @TempDir
    Path folder;

    private StreamExecutionEnvironment job(KafkaSourceBuilder<String> source, int parallelism) {
        var env = StreamExecutionEnvironment.createLocalEnvironment(
                parallelism,
                Configuration.fromMap(Map.of(CheckpointingOptions.CHECKPOINTS_DIRECTORY.key(), folder.toString())));
        env.enableCheckpointing(50);
        SharedHandle<Queue<String>> results = SharedHandle.of(read);
        env.fromSource(source.build(), WatermarkStrategy.noWatermarks(), "kafka")
                .sinkTo(Sink.of(text -> results.get().add(text)));
        return env;
    }

    private static long committed(String group) throws Exception {
        return broker().admin().listConsumerGroupOffsets(group).partitionsToOffsetAndMetadata().get().values().stream()
                .mapToLong(OffsetAndMetadata::offset)
                .sum();
    }

    private static void awaitCommitted(JobClient job, String group, int count) throws Exception {
        await(() -> job.getJobExecutionResult().isDone() || committed(group) == count);
        assertThat(job.getJobExecutionResult()).isNotDone();
    }

    @Test
    void aBoundedJobLeavesItsGroupAtTheStop() throws Exception {
        String topic = newTopic(3);
        sendNumbers(topic, 3, 0, 30);
        job(source(topic).setGroupId(topic).setBounded(OffsetsInitializer.latest()), 2)
                .execute();
        sendNumbers(topic, 3, 30, 40);

        assertThat(readAll(source(topic).setGroupId(topic).setStartingOffsets(OffsetsInitializer.committedOffsets())))
                .containsExactlyInAnyOrderElementsOf(numbers(30, 40));
    }

    @Test
    void findsNewPartitionsAndTopicsAndReadsThemFromTheirStart() throws Exception {
        String topic = newTopic(1);
        var source = KafkaSource.<String>builder()
                .setBootstrapServers(broker().address())
                .setTopicPattern(Pattern.compile(topic + "(-more)?"))
                .setGroupId(topic)
                .setStartingOffsets(OffsetsInitializer.latest())
                .setProperty("partition.discovery.interval.ms", "200")
                .setValueOnlyDeserializer(new SimpleStringSchema());
        sendNumbers(topic, 1, 100, 105);

        try (JobClient job = job(source, 2).executeAsync()) {
            awaitCommitted(job, topic, 5);
            broker().admin()
                    .createPartitions(Map.of(topic, NewPartitions.increaseTo(3)))
                    .all()
                    .get();
            broker().createTopic(topic + "-more", 1);
            sendNumbers(topic, 3, 0, 30);
            sendNumbers(topic + "-more", 1, 30, 40);
            awaitCommitted(job, topic, 45);
        }
        assertThat(read).containsExactlyInAnyOrderElementsOf(numbers(0, 40));
    }

    @Test
    void aRestoreNamesTheTopicsThatItCannotAdd() throws Exception {
        String topic = newTopic(1);
        String added = newTopic(1);
        sendNumbers(topic, 1, 0, 5);
        try (JobClient job = job(source(topic).setGroupId(topic), 1).executeAsync()) {
            awaitCommitted(job, topic, 5);
        }

        var both = KafkaSource.<String>builder()
                .setBootstrapServers(broker().address())
                .setTopics(topic, added)
                .setProperty("partition.discovery.interval.ms", "0")
                .setValueOnlyDeserializer(new SimpleStringSchema());
        try (Warnings warnings = new Warnings();
                JobClient job = job(both, 1).executeAsync()) {
            await(() -> job.getJobExecutionResult().isDone() || warnings.text().contains("does not read"));
            assertThat(warnings.text()).contains("[" + added + "-0]", "partition.discovery.interval.ms");
        }
    }

    @Test
    void resumesFromACheckpointUnlessItsOffsetsNoLongerApply() throws Exception {
        String topic = newTopic(2);
        var source = source(topic).setGroupId(topic);
        for (int run = 1; run <= 2; run++) {
            sendNumbers(topic, 2, run * 10 - 10, run * 10);
            try (JobClient job = job(source, run).executeAsync()) {
                awaitCommitted(job, topic, run * 10);
            }
        }
        assertThat(read).containsExactlyInAnyOrderElementsOf(numbers(0, 20));

        String other = newTopic(1);
        assertThatThrownBy(() -> job(source(other), 1).execute()).hasMessageContainingAll(topic + "-0", other);

        sendNumbers(topic, 2, 20, 30);
        broker().admin()
                .deleteRecords(Map.of(new TopicPartition(topic, 1), RecordsToDelete.beforeOffset(12)))
                .all()
                .get();
        assertThatThrownBy(() -> job(source, 1).execute()).hasMessageContaining("offsets 10 to 11 of " + topic + "-1");

        broker().deleteTopic(topic);
        broker().createTopic(topic, 2);
        assertThatThrownBy(() -> job(source, 1).execute()).hasMessageContaining("created anew");
    }
}
