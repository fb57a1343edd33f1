package dev.headrace.kafka.sink;

import static dev.headrace.kafka.Kafka.await;
import static dev.headrace.kafka.Kafka.committedValues;
import static dev.headrace.kafka.Kafka.env;
import static dev.headrace.kafka.Kafka.guestSink;
import static dev.headrace.kafka.Kafka.message;
import static dev.headrace.kafka.Kafka.newTopic;
import static dev.headrace.kafka.Kafka.read;
import static dev.headrace.kafka.Kafka.send;
import static dev.headrace.kafka.Kafka.sink;
import static dev.headrace.kafka.Kafka.source;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headrace.datastream.DataStream;
import dev.headrace.datastream.config.RuntimeExecutionMode;
import dev.headrace.datastream.eventtime.WatermarkStrategy;
import dev.headrace.datastream.functions.Collector;
import dev.headrace.datastream.process.ProcessFunction;
import dev.headrace.datastream.windowing.TumblingEventTimeWindows;
import dev.headrace.kafka.source.OffsetsInitializer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Whatever its event time, a message is accepted and kept. */
class TimestampsTest {
    private static final long DAY = Duration.ofDays(1).toMillis();

    private static void write(KafkaSinkBuilder<String> sink, Long... times) throws Exception {
        var env = env(1, "restart-strategy.type", "none").enableCheckpointing(3_600_000);
        env.fromData(times)
                .assignTimestampsAndWatermarks(byValue())
                .map(String::valueOf)
                .sinkTo(sink.build());
        env.execute();
    }

    private static WatermarkStrategy<Long> byValue() {
        return WatermarkStrategy.<Long>noWatermarks().withTimestampAssigner((time, earlier) -> time);
    }

    /** Whether each message has the timestamp that its value names. */
    private static List<Boolean> keptTimestamps(String topic) {
        return read(topic, "read_committed").stream()
                .map(message -> message.value().equals("" + message.timestamp()))
                .toList();
    }

    @ParameterizedTest
    @ValueSource(strings = {"count window", "batch", "daily window"})
    @Tag("slow")
    void resultsFromTheFutureAreWritten(String kind) throws Exception {
        String topic = newTopic(1);
        long tomorrow = System.currentTimeMillis() + DAY;
        var env = env(1).setRuntimeMode(
                        kind.equals("batch") ? RuntimeExecutionMode.BATCH : RuntimeExecutionMode.STREAMING);
        env.enableCheckpointing(200);
        var keyed = env.fromSequence(1, 10)
                .assignTimestampsAndWatermarks(WatermarkStrategy.<Long>forMonotonousTimestamps()
                        .withTimestampAssigner((number, earlier) -> tomorrow))
                .keyBy(number -> 0);
        DataStream<Long> sums = switch (kind) {
            case "count window" -> keyed.countWindow(10).reduce(Long::sum);
            case "batch" -> keyed.reduce(Long::sum);
            default ->
                keyed.window(TumblingEventTimeWindows.of(Duration.ofDays(1))).reduce(Long::sum);
        };
        sums.map(String::valueOf).sinkTo(sink(topic).build());
        env.execute();

        assertThat(committedValues(topic)).containsExactly("55");
    }

    @ParameterizedTest
    @EnumSource(names = {"EXACTLY_ONCE", "AT_LEAST_ONCE"})
    void aTimeThatTheTopicWouldRefuseOrDeleteTravelsInAHeader(DeliveryGuarantee guarantee) throws Exception {
        String topic = newTopic(1);
        long now = System.currentTimeMillis();
        write(sink(topic).setDeliveryGuarantee(guarantee), now - 30 * DAY, now - DAY, now + DAY, Long.MAX_VALUE);

        assertThat(keptTimestamps(topic)).containsExactly(false, true, false, false);
        var timed = env(1).fromSource(
                        source(topic).setBounded(OffsetsInitializer.latest()).build(),
                        WatermarkStrategy.<String>noWatermarks(),
                        "input");
        List<Long> times = timed.process(new EventTimes()).executeAndCollect(10);
        assertThat(times.subList(0, 3)).containsExactly(now - 30 * DAY, now - DAY, now + DAY);
        assertThat(times.get(3)).isBetween(now, System.currentTimeMillis());
    }

    private static final class EventTimes extends ProcessFunction<String, Long> {
        private static final long serialVersionUID = 1L;

        @Override
        public void processElement(String value, Context context, Collector<Long> out) {
            out.collect(context.timestamp());
        }
    }

    @Test
    @Tag("slow")
    void aBackfillOutlivesTheRetentionThatDeletesItsLike() throws Exception {
        String topic = newTopic(1);
        String control = newTopic(1);
        long old = System.currentTimeMillis() - 30 * DAY;
        write(sink(topic).setDeliveryGuarantee(DeliveryGuarantee.AT_LEAST_ONCE), old);
        send(List.of(message(control, 0, old, "gone")));

        await(() -> committedValues(control).isEmpty());
        assertThat(committedValues(topic)).containsExactly("" + old);
    }

    @Test
    @Tag("slow")
    void theTopicsOwnSettingsDecide() throws Exception {
        long now = System.currentTimeMillis();
        String lasting =
                newTopic(1, Map.of("retention.ms", "-1", "message.timestamp.after.max.ms", "" + Long.MAX_VALUE));
        String brief = newTopic(1, Map.of("retention.ms", "3600000"));
        for (String topic : List.of(lasting, brief)) {
            write(sink(topic), 1000L, now - DAY, now - 60_000, now + DAY, Long.MAX_VALUE);
        }

        assertThat(keptTimestamps(lasting)).containsExactly(true, true, true, true, false);
        assertThat(keptTimestamps(brief)).containsExactly(false, false, true, false, false);
    }

    @ParameterizedTest
    @EnumSource(names = {"EXACTLY_ONCE", "AT_LEAST_ONCE"})
    @Tag("slow")
    void aStrictTopicWhoseSettingsAreHiddenGetsAllMessages(DeliveryGuarantee guarantee) throws Exception {
        String topic = newTopic(1, Map.of("message.timestamp.before.max.ms", "60000"));
        long now = System.currentTimeMillis();
        write(guestSink(topic).setDeliveryGuarantee(guarantee), now, now - 600_000, now - DAY);

        assertThat(committedValues(topic)).containsExactlyInAnyOrder("" + now, "" + (now - 600_000), "" + (now - DAY));
    }
}
