package dev.headrace.kafka.schema;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headrace.datastream.StreamExecutionEnvironment;
import dev.headrace.datastream.eventtime.WatermarkStrategy;
import dev.headrace.kafka.Kafka;
import dev.headrace.kafka.sink.KafkaRecordSerializationSchema;
import dev.headrace.kafka.sink.KafkaSink;
import dev.headrace.kafka.source.KafkaSource;
import dev.headrace.kafka.source.OffsetsInitializer;
import java.io.IOException;
import java.time.LocalDate;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JsonSchemasTest {
    record Order(long id, LocalDate dueDay, Map<String, Integer> items) {}

    private final JsonDeserializationSchema<Order> reading = new JsonDeserializationSchema<>(Order.class);

    @Test
    void recordsPassThroughATopic() throws Exception {
        String topic = Kafka.newTopic(1);
        List<Order> orders =
                List.of(new Order(1, LocalDate.of(2026, 3, 4), Map.of("thé", 2)), new Order(2, null, null));
        var env = StreamExecutionEnvironment.createLocalEnvironment(1);
        env.fromData(orders)
                .sinkTo(KafkaSink.<Order>builder()
                        .setBootstrapServers(Kafka.broker().address())
                        .setRecordSerializer(KafkaRecordSerializationSchema.<Order>builder()
                                .setTopic(topic)
                                .setValueSerializationSchema(new JsonSerializationSchema<Order>())
                                .build())
                        .build());
        env.execute();
        var source = KafkaSource.<Order>builder()
                .setBootstrapServers(Kafka.broker().address())
                .setTopics(topic)
                .setValueOnlyDeserializer(reading)
                .setBounded(OffsetsInitializer.latest())
                .build();

        assertThat(Kafka.committedValues(topic))
                .containsExactly(
                        "{\"id\":1,\"dueDay\":\"2026-03-04\",\"items\":{\"thé\":2}}",
                        "{\"id\":2,\"dueDay\":null,\"items\":null}");
        assertThat(env.fromSource(source, WatermarkStrategy.noWatermarks(), "orders")
                        .executeAndCollect(10))
                .isEqualTo(orders);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            ``                                         | is empty
            null                                       | is not an object
            [{"id":1}]                                 | an array is not an object
            {"id":1                                    | not valid JSON
            {"id":1,"items":{"a                        | not valid JSON
            {"id":1,"dueDay":null,"items":{"é":1}}     | not valid JSON
            {"id":1.5,"dueDay":null,"items":null}      | key "id"
            {"id":1,"items":null}                      | withMissingKeysAsNull()
            {"id":1,"dueDay":null,"items":null} {}     | goes on after
            """)
    void aBadMessageIsRefusedWithItsCauseAndSpoilsNoOther(String message, String cause) throws IOException {
        assertThatThrownBy(() -> reading.deserialize(message.getBytes(ISO_8859_1)))
                .isInstanceOf(IOException.class)
                .hasMessageContaining(cause);
        assertThat(reading.deserialize("{\"items\":{},\"more\":[1],\"due_day\":null,\"ID\":7}\n".getBytes(UTF_8)))
                .isEqualTo(new Order(7, null, Map.of()));
    }

    @Test
    void missingKeysMayBeNullButATombstoneIsNoRecord() throws IOException {
        var lenient = reading.withMissingKeysAsNull();

        assertThat(lenient.deserialize("{\"id\":1}".getBytes(UTF_8))).isEqualTo(new Order(1, null, null));
        assertThatThrownBy(() -> lenient.deserialize(null)).hasMessageContaining("tombstone");
    }

    @Test
    void aRecordThatCannotBeWrittenSpoilsNoOther() {
        var writing = new JsonSerializationSchema<Order>();

        assertThatThrownBy(() -> writing.serialize(new Order(1, null, Collections.singletonMap(null, 1))))
                .hasMessageContaining("null key");
        assertThat(writing.serialize(new Order(2, null, null)))
                .asString(UTF_8)
                .isEqualTo("{\"id\":2,\"dueDay\":null,\"items\":null}");
    }
}
