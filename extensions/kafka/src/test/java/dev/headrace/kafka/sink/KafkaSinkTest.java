package dev.headrace.kafka.sink;

import static dev.headrace.kafka.Kafka.broker;
import static dev.headrace.kafka.Kafka.newTopic;
import static dev.headrace.kafka.Kafka.sink;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.headrace.datastream.StreamExecutionEnvironment;
import dev.headrace.datastream.eventtime.WatermarkStrategy;
import dev.headrace.kafka.Kafka;
import dev.headrace.kafka.Warnings;
import dev.headrace.kafka.schema.HeadraceSerde;
import dev.headrace.kafka.schema.SimpleStringSchema;
import dev.headrace.kafka.source.KafkaSource;
import dev.headrace.kafka.source.OffsetsInitializer;
import java.net.ServerSocket;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class KafkaSinkTest {
    record Payment(long id, String payer) {}

    private static void write(KafkaSinkBuilder<String> sink, String... values) throws Exception {
        var env = StreamExecutionEnvironment.createLocalEnvironment(1);
        env.fromData(values).sinkTo(sink.build());
        env.execute();
    }

    @ParameterizedTest
    @EnumSource
    void writesEveryPartOfAMessage(DeliveryGuarantee guarantee) throws Exception {
        String topic = newTopic(2);
        long time = System.currentTimeMillis() - 5000;
        var schema = KafkaRecordSerializationSchema.<String>builder()
                .setTopicSelector(text -> topic)
                .setKafkaKeySerializer(StringSerializer.class)
                .setValueSerializationSchema((String text) -> text.repeat(2).getBytes(UTF_8))
                .setHeaderProvider(text -> new RecordHeaders().add(text, null))
                .setPartitioner((text, key, value, target, partitions) -> partitions[text.length() - 1])
                .build();
        var env = StreamExecutionEnvironment.createLocalEnvironment(1);
        env.fromData("a", "bb")
                .assignTimestampsAndWatermarks(
                        WatermarkStrategy.<String>noWatermarks().withTimestampAssigner((text, previous) -> time))
                .sinkTo(sink(topic)
                        .setRecordSerializer(schema)
                        .setDeliveryGuarantee(guarantee)
                        .build());
        try (Warnings warnings = new Warnings()) {
            env.execute();
            assertThat(warnings.text().contains("takes no checkpoints"))
                    .isEqualTo(guarantee == DeliveryGuarantee.EXACTLY_ONCE);
        }

        assertThat(Kafka.read(topic, "read_committed"))
                .extracting(
                        ConsumerRecord::partition,
                        ConsumerRecord::key,
                        ConsumerRecord::value,
                        ConsumerRecord::timestamp,
                        message -> message.headers().toArray()[0].key())
                .containsExactlyInAnyOrder(tuple(0, "a", "aa", time, "a"), tuple(1, "bb", "bbbb", time, "bb"));
    }

    @Test
    void recordsPassThroughATopicWithTheSerde() throws Exception {
        String topic = newTopic(1);
        HeadraceSerde<Payment> serde = HeadraceSerde.of(Payment.class);
        List<Payment> payments = List.of(new Payment(1, "Ada"), new Payment(2, null));
        var env = StreamExecutionEnvironment.createLocalEnvironment(1);
        env.fromData(payments)
                .sinkTo(KafkaSink.<Payment>builder()
                        .setBootstrapServers(broker().address())
                        .setRecordSerializer(KafkaRecordSerializationSchema.builder()
                                .setTopic(topic)
                                .setValueSerializationSchema(serde)
                                .build())
                        .build());
        env.execute();

        var source = KafkaSource.<Payment>builder()
                .setBootstrapServers(broker().address())
                .setTopics(topic)
                .setValueOnlyDeserializer(serde)
                .setBounded(OffsetsInitializer.latest())
                .build();
        assertThat(env.fromSource(source, WatermarkStrategy.noWatermarks(), "payments")
                        .executeAndCollect(10))
                .isEqualTo(payments);
    }

    @ParameterizedTest
    @EnumSource
    void aMessageThatCannotBeWrittenFailsTheJob(DeliveryGuarantee guarantee) throws Exception {
        String topic = newTopic(1);
        var sink = sink(topic).setDeliveryGuarantee(guarantee);

        assertThatThrownBy(() -> write(sink, "x".repeat(2 << 20))).hasMessageContainingAll(topic, "max.request.size");
        sink.setProperty("max.request.size", "4000000");
        assertThatThrownBy(() -> write(sink, "x".repeat(2 << 20))).hasMessageContaining("max.message.bytes");
        sink.setRecordSerializer((text, context, time) ->
                new ProducerRecord<>(topic, 3, null, new SimpleStringSchema().serialize(text)));
        assertThatThrownBy(() -> write(sink, "x")).hasMessageContaining("partition 3 of the topic " + topic);
    }

    /** Counts the instances that are configured and not yet closed. */
    public static final class Counting extends StringSerializer {
        static final AtomicInteger OPEN = new AtomicInteger();

        @Override
        public void configure(Map<String, ?> settings, boolean isKey) {
            OPEN.incrementAndGet();
        }

        @Override
        public void close() {
            OPEN.decrementAndGet();
        }
    }

    @Test
    void serializersAreClosed() throws Exception {
        String topic = newTopic(1);
        var schema = KafkaRecordSerializationSchema.<String>builder()
                .setTopic(topic)
                .setKafkaKeySerializer(Counting.class)
                .setKafkaValueSerializer(Counting.class)
                .setHeaderProvider(text -> new RecordHeaders().add("open " + Counting.OPEN, null));
        write(sink(topic).setRecordSerializer(schema.build()), "a");

        assertThat(Kafka.read(topic, "read_committed").get(0).headers().lastHeader("open 2"))
                .isNotNull();
        assertThat(Counting.OPEN).hasValue(0);
    }

    @ParameterizedTest
    @EnumSource
    @Tag("slow")
    void anErrorOnTheProducersThreadFailsTheJob(DeliveryGuarantee guarantee) throws Exception {
        Interrupted.InTransaction.action = () -> {
            throw new OutOfMemoryError("thrown by the test");
        };
        var sink = sink(newTopic(1))
                .setDeliveryGuarantee(guarantee)
                .setProperty("interceptor.classes", Interrupted.InTransaction.class.getName());

        assertThatThrownBy(() -> write(sink, "a")).hasMessageContainingAll("kafka-producer-network-thread", "has died");
    }

    @Test
    void saysSoWhenNoBrokerAnswers() throws Exception {
        try (ServerSocket silent = Kafka.silentServer()) {
            String address = "127.0.0.1:" + silent.getLocalPort();
            assertThatThrownBy(() -> write(
                            sink(address, "orders")
                                    .setProperty("max.block.ms", "200")
                                    .setProperty("request.timeout.ms", "200"),
                            "x"))
                    .hasMessageContaining("no broker at " + address + " answered");
        }
    }
}
