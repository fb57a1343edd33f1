package dev.headrace.kafka.sink;

import static dev.headrace.kafka.Kafka.await;
import static dev.headrace.kafka.Kafka.broker;
import static dev.headrace.kafka.Kafka.committedValues;
import static dev.headrace.kafka.Kafka.env;
import static dev.headrace.kafka.Kafka.message;
import static dev.headrace.kafka.Kafka.newTopic;
import static dev.headrace.kafka.Kafka.send;
import static dev.headrace.kafka.Kafka.sink;
import static dev.headrace.kafka.Kafka.source;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headrace.datastream.connector.DeadLetter;
import dev.headrace.datastream.connector.Sink;
import dev.headrace.datastream.eventtime.WatermarkStrategy;
import dev.headrace.datastream.job.JobClient;
import dev.headrace.datastream.job.SuppressRestartsException;
import dev.headrace.kafka.schema.SimpleStringSchema;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A sink that writes to a topic a day goes on when the old ones are deleted. */
@Tag("slow")
class DeletedTopicsTest {
    @TempDir
    Path folder;

    private String input;
    private String first;
    private String second;
    private String letters;

    @BeforeEach
    void makeTopics() throws Exception {
        input = newTopic(1);
        first = newTopic(1);
        second = newTopic(1);
        letters = newTopic(1);
    }

    /** A record is its topic, a space and a number. */
    private KafkaSinkBuilder<String> selecting() {
        return sink(first)
                .setProperty("max.block.ms", "2000")
                .setProperty("request.timeout.ms", "2000")
                .setProperty("delivery.timeout.ms", "3000")
                .setRecordSerializer(KafkaRecordSerializationSchema.<String>builder()
                        .<String>setTopicSelector(text -> text.substring(0, text.indexOf(' ')))
                        .setValueSerializationSchema(new SimpleStringSchema())
                        .build());
    }

    private JobClient start(Sink<String> sink, long interval) throws Exception {
        var env = env(1, "execution.checkpointing.dir", folder.toString(), "restart-strategy.type", "none");
        env.enableCheckpointing(interval)
                .fromSource(source(input).build(), WatermarkStrategy.noWatermarks(), "input")
                .sinkTo(sink)
                .uid("sink")
                .deadLetters()
                .map(DeadLetter::text)
                .sinkTo(sink(letters).build());
        return env.executeAsync();
    }

    private void feed(String... records) throws Exception {
        send(Stream.of(records).map(text -> message(input, 0, null, text)).toList());
    }

    @Test
    void aRunningJobGoesOnAndALateRecordIsADeadLetter() throws Exception {
        feed(first + " 1");
        try (JobClient job = start(selecting().build(), 100)) {
            await(job, () -> committedValues(first).size() == 1);
            broker().deleteTopic(first);
            feed(second + " 2");
            await(job, () -> committedValues(second).size() == 1);
            feed(first + " 3", second + " 4");
            await(
                    job,
                    () -> committedValues(letters).size() == 1
                            && committedValues(second).size() >= 2);
        }
        assertThat(committedValues(second)).containsExactly(second + " 2", second + " 4");
        assertThat(committedValues(letters)).containsExactly(first + " 3");
    }

    @ParameterizedTest
    @CsvSource({"true,true", "true,false", "false,true", "false,false"})
    void aRestoreNeedsNoPolicy(boolean committed, boolean withSecond) throws Exception {
        Interrupted.Action stop = () -> {
            throw new SuppressRestartsException("stopped by the test", null);
        };
        feed(withSecond ? new String[] {first + " 1", second + " 2"} : new String[] {first + " 1"});
        JobClient stopped = start(
                committed ? new Interrupted(selecting(), () -> {}, stop) : new Interrupted(selecting(), stop, () -> {}),
                1000);
        assertThatThrownBy(stopped.getJobExecutionResult()::get).hasMessageContaining("stopped by the test");
        committedValues(first);
        broker().deleteTopic(first);

        feed(second + " 3");
        try (JobClient job = start(selecting().build(), 100)) {
            await(job, () -> committedValues(second).contains(second + " 3"));
            job.drain().get();
        }
        assertThat(committedValues(second))
                .isEqualTo(withSecond ? List.of(second + " 2", second + " 3") : List.of(second + " 3"));
        assertThat(committedValues(letters)).isEqualTo(committed && withSecond ? List.of() : List.of(first + " 1"));
    }
}
