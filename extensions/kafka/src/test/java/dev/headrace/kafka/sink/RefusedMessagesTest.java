package dev.headrace.kafka.sink;

import static dev.headrace.kafka.Kafka.allow;
import static dev.headrace.kafka.Kafka.asGuest;
import static dev.headrace.kafka.Kafka.await;
import static dev.headrace.kafka.Kafka.committedValues;
import static dev.headrace.kafka.Kafka.configure;
import static dev.headrace.kafka.Kafka.env;
import static dev.headrace.kafka.Kafka.guestSink;
import static dev.headrace.kafka.Kafka.message;
import static dev.headrace.kafka.Kafka.newTopic;
import static dev.headrace.kafka.Kafka.numbers;
import static dev.headrace.kafka.Kafka.send;
import static dev.headrace.kafka.Kafka.sendNumbers;
import static dev.headrace.kafka.Kafka.sink;
import static dev.headrace.kafka.Kafka.source;
import static dev.headrace.kafka.sink.LargeOutputTest.stripped;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headrace.datastream.DataStreamSink;
import dev.headrace.datastream.StreamExecutionEnvironment;
import dev.headrace.datastream.connector.DeadLetter;
import dev.headrace.datastream.connector.DiscardingSink;
import dev.headrace.datastream.connector.Sink;
import dev.headrace.datastream.eventtime.WatermarkStrategy;
import dev.headrace.datastream.job.CloseableIterator;
import dev.headrace.datastream.job.JobClient;
import dev.headrace.datastream.job.SuppressRestartsException;
import dev.headrace.kafka.Warnings;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.common.resource.ResourceType;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A message that cannot be written is a dead letter, or else stops the job in a way that lets it start again. */
class RefusedMessagesTest {
    private static final Map<String, String> SMALL = Map.of("max.message.bytes", "2000");
    private static final String RESTARTS = "restart-strategy.type";

    @TempDir
    Path folder;

    /** Every seventh number is too large for a {@link #SMALL} topic. */
    private static String text(long number) {
        return number + " ".repeat(number % 7 == 3 ? 5000 : 100);
    }

    private static List<String> those(boolean refused, int count) {
        return IntStream.range(0, count)
                .filter(number -> refused == (number % 7 == 3))
                .mapToObj(String::valueOf)
                .toList();
    }

    private static void lettersTo(String topic, DataStreamSink<String> sink) {
        sink.deadLetters().map(DeadLetter::text).sinkTo(sink(topic).build()).uid("letters");
    }

    @ParameterizedTest
    @EnumSource(names = {"EXACTLY_ONCE", "AT_LEAST_ONCE"})
    void whatATopicIsKnownToRefuseIsALetterWithItsKeyAndHeaders(DeliveryGuarantee guarantee) throws Exception {
        String topic = newTopic(1, Map.of("max.message.bytes", "2000", "cleanup.policy", "compact"));
        KafkaRecordSerializationSchema<String> schema = (text, context, time) -> new ProducerRecord<>(
                topic,
                text.equals("far") ? Integer.valueOf(9) : null,
                text.equals("keyless") ? null : text.substring(0, 3).getBytes(UTF_8),
                text.getBytes(UTF_8),
                new RecordHeaders().add("trace id", new byte[] {-1, '&'}).add("none", null));
        var env = env(1, RESTARTS, "none").enableCheckpointing(3_600_000);
        CloseableIterator<DeadLetter> rejected = env.fromData("good", "keyless", "large".repeat(500), "far", "", "fine")
                .sinkTo(sink(topic)
                        .setRecordSerializer(schema)
                        .setDeliveryGuarantee(guarantee)
                        .build())
                .deadLetters()
                .collectAsync();
        try (Warnings warnings = new Warnings()) {
            assertThat(env.execute().getDeadLetterCount()).isEqualTo(4);
            assertThat(warnings.text()).containsOnlyOnce("dead letters").contains("without key");
        }

        assertThat(committedValues(topic)).containsExactly("good", "fine");
        List<DeadLetter> letters = new ArrayList<>();
        rejected.forEachRemaining(letters::add);
        assertThat(letters).extracting(DeadLetter::text).containsExactly("keyless", "large".repeat(500), "far", "");
        assertThat(letters.get(1).key()).isEqualTo("lar".getBytes(UTF_8));
        assertThat(letters.get(1).headerList())
                .containsExactly(
                        new DeadLetter.Header("trace id", new byte[] {-1, '&'}), new DeadLetter.Header("none", null));
        assertThat(letters.get(3).cause()).contains("StringIndexOutOfBounds");
    }

    /** The guest cannot know the limit. With exactly-once the refusals come in the last commit, which a restart repeats. */
    @ParameterizedTest
    @EnumSource(names = {"EXACTLY_ONCE", "AT_LEAST_ONCE"})
    @Tag("slow")
    void whatOnlyTheBrokerRefusesIsALetter(DeliveryGuarantee guarantee) throws Exception {
        String topic = newTopic(1, Map.of("cleanup.policy", "compact"));
        String letters = newTopic(1);
        KafkaRecordSerializationSchema<String> schema = (text, context, time) ->
                new ProducerRecord<>(topic, text.length() > 1000 ? null : text.getBytes(UTF_8), text.getBytes(UTF_8));
        var env = env(2).enableCheckpointing(3_600_000);
        lettersTo(
                letters,
                env.fromSequence(0, 199)
                        .map(RefusedMessagesTest::text)
                        .sinkTo(guestSink(topic)
                                .setRecordSerializer(schema)
                                .setDeliveryGuarantee(guarantee)
                                .build()));

        assertThat(env.execute().getDeadLetterCount())
                .isEqualTo(those(true, 200).size());
        assertThat(stripped(topic)).containsExactlyInAnyOrderElementsOf(those(false, 200));
        assertThat(stripped(letters)).containsExactlyInAnyOrderElementsOf(those(true, 200));
    }

    /** The producer would split the batch of these three for ever. The stream goes quiet meanwhile. */
    @ParameterizedTest
    @EnumSource(names = {"EXACTLY_ONCE", "NONE"})
    @Tag("slow")
    void aLargeMessageBetweenTinyOnesIsFound(DeliveryGuarantee guarantee) throws Exception {
        String input = newTopic(1);
        String output = newTopic(1, SMALL);
        String letters = newTopic(1);
        send(Stream.of("1", text(3), "2")
                .map(text -> message(input, 0, null, text))
                .toList());
        var env = env(1, RESTARTS, "none").enableCheckpointing(200);
        lettersTo(
                letters,
                env.fromSource(source(input).build(), WatermarkStrategy.noWatermarks(), "input")
                        .sinkTo(guestSink(output)
                                .setDeliveryGuarantee(guarantee)
                                .setProperty("linger.ms", "50")
                                .build()));

        try (JobClient job = env.executeAsync()) {
            await(job, () -> stripped(letters).size() == 1 && stripped(output).size() >= 2);
        }
        assertThat(stripped(output)).containsExactlyInAnyOrder("1", "2");
    }

    @ParameterizedTest
    @EnumSource(names = {"EXACTLY_ONCE", "AT_LEAST_ONCE"})
    @Tag("slow")
    void batchesShrinkToALimitThatIsHidden(DeliveryGuarantee guarantee) throws Exception {
        String topic = newTopic(1, SMALL);
        var env = env(1, RESTARTS, "none").enableCheckpointing(3_600_000);
        env.fromSequence(0, 9999)
                .map(number -> number + " ".repeat(100))
                .sinkTo(guestSink(topic).setDeliveryGuarantee(guarantee).build());
        env.execute();

        assertThat(new HashSet<>(stripped(topic))).isEqualTo(new HashSet<>(numbers(0, 10_000)));
        if (guarantee == DeliveryGuarantee.EXACTLY_ONCE) {
            assertThat(stripped(topic)).isEqualTo(numbers(0, 10_000));
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"EXACTLY_ONCE", "AT_LEAST_ONCE"})
    @Tag("slow")
    void smallMessagesPassATopicThatTakesLessThanABatch(DeliveryGuarantee guarantee) throws Exception {
        String topic = newTopic(1, SMALL);
        String letters = newTopic(1);
        var env = env(1, RESTARTS, "none").enableCheckpointing(3_600_000);
        lettersTo(
                letters,
                env.fromSequence(0, 1999)
                        .map(RefusedMessagesTest::text)
                        .sinkTo(sink(topic).setDeliveryGuarantee(guarantee).build()));
        env.execute();

        assertThat(stripped(topic)).isEqualTo(those(false, 2000));
        assertThat(stripped(letters)).isEqualTo(those(true, 2000));
    }

    private StreamExecutionEnvironment relay(String input, Sink<String> sink, String letters) {
        var env = env(1, "execution.checkpointing.dir", folder.toString()).enableCheckpointing(300);
        var written = env.fromSource(source(input).build(), WatermarkStrategy.noWatermarks(), "input")
                .map(number -> text(Long.parseLong(number)))
                .sinkTo(sink);
        if (letters != null) {
            lettersTo(letters, written);
        }
        return env;
    }

    private static void finish(JobClient job, String output, String letters, int count) throws Exception {
        await(job, () -> stripped(output).size() + stripped(letters).size() >= count);
        job.drain().get();
        assertThat(stripped(output)).isEqualTo(those(false, count));
        assertThat(stripped(letters)).isEqualTo(those(true, count));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    @Tag("slow")
    void withoutAReaderTheJobStopsUntilItHasOneOrTheTopicChanges(boolean addsReader) throws Exception {
        String input = newTopic(1);
        String output = newTopic(1, SMALL);
        sendNumbers(input, 1, 0, 12);
        Sink<String> sink = guestSink(output).build();
        for (int run = 0; run < 2; run++) {
            assertThatThrownBy(() -> relay(input, sink, null).execute())
                    .hasMessageContainingAll(
                            "topic " + output, "RecordTooLarge", "deadLetters()", "start the job again");
        }

        String letters = addsReader ? newTopic(1) : null;
        if (!addsReader) {
            configure(output, "max.message.bytes", "100000");
        }
        try (JobClient job = relay(input, sink, letters).executeAsync()) {
            if (addsReader) {
                finish(job, output, letters, 12);
            } else {
                await(job, () -> stripped(output).equals(numbers(0, 12)));
            }
        }
    }

    /** The topic would take the messages by then, so the restore cannot find them by trying. */
    @Test
    @Tag("slow")
    void lettersOfACommitSurviveAFailureBeforeTheNextCheckpoint() throws Exception {
        String input = newTopic(1);
        String output = newTopic(1, SMALL);
        String letters = newTopic(1);
        sendNumbers(input, 1, 0, 12);
        Interrupted.Action stop = () -> {
            throw new SuppressRestartsException("stopped by the test", null);
        };
        var first = relay(input, new Interrupted(guestSink(output), () -> {}, stop), letters)
                .enableCheckpointing(3000);
        assertThatThrownBy(first::execute).hasMessageContaining("stopped by the test");
        assertThat(stripped(output)).isEqualTo(those(false, 12));
        assertThat(stripped(letters)).isEmpty();

        configure(output, "max.message.bytes", "100000");
        try (JobClient job = relay(input, new Interrupted(guestSink(output), () -> {}, () -> {}), letters)
                .executeAsync()) {
            finish(job, output, letters, 12);
        }
    }

    @Test
    @Tag("slow")
    void eachMissingPermissionIsNamedAndStopsTheJob() throws Exception {
        String topic = newTopic(1);
        var sink = sink(topic).setKafkaProducerConfig(asGuest()).setTransactionalIdPrefix(topic);
        ThrowingCallable job = () -> {
            var env = env(1, "execution.checkpointing.dir", folder.toString()).enableCheckpointing(100);
            env.fromData("a").sinkTo(sink.build());
            env.execute();
        };

        assertThatThrownBy(job).hasMessageContaining("permission Write on the t");
        allow(AclOperation.WRITE, ResourceType.TOPIC, topic);
        assertThatThrownBy(job).hasMessageContaining("permission Write on the transactional id " + topic + "-");
        allow(AclOperation.WRITE, ResourceType.TRANSACTIONAL_ID, topic + "-");
        assertThatThrownBy(job).hasMessageContaining("permission Read on the group " + topic + "-");
        allow(AclOperation.READ, ResourceType.GROUP, topic + "-");
        assertThatThrownBy(job).hasMessageContainingAll("permission Read on the topic", topic);
        allow(AclOperation.READ, ResourceType.TOPIC, topic);
        assertThatCode(job).doesNotThrowAnyException();
        assertThat(committedValues(topic)).containsExactly("a");
    }

    @ParameterizedTest
    @EnumSource(names = {"EXACTLY_ONCE", "AT_LEAST_ONCE"})
    @Tag("slow")
    void aTopicThatMayOnlyBeReadIsNoDeadLetter(DeliveryGuarantee guarantee) throws Exception {
        String topic = newTopic(1);
        allow(AclOperation.READ, ResourceType.TOPIC, topic);
        var env = env(1).enableCheckpointing(100);
        env.fromData("a")
                .sinkTo(guestSink(newTopic(1))
                        .setRecordSerializer((text, context, time) -> message(topic, 0, null, text))
                        .setDeliveryGuarantee(guarantee)
                        .build())
                .deadLetters()
                .sinkTo(new DiscardingSink<>());

        assertThatThrownBy(env::execute).hasMessageContainingAll("permission Write on the topic", topic);
    }
}
