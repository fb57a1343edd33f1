package dev.headrace.kafka.schema;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headrace.datastream.StreamExecutionEnvironment;
import dev.headrace.datastream.eventtime.WatermarkStrategy;
import dev.headrace.formats.SerializableSupplier;
import dev.headrace.kafka.Kafka;
import dev.headrace.kafka.sink.KafkaRecordSerializationSchema;
import dev.headrace.kafka.sink.KafkaSink;
import dev.headrace.kafka.source.KafkaSource;
import dev.headrace.kafka.source.OffsetsInitializer;
import java.io.IOException;
import java.sql.Timestamp;
import java.time.LocalDate;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.PropertyNamingStrategies;
import tools.jackson.databind.json.JsonMapper;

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
            {"id":1,"dueDay":null,"items":null}1       | goes on after
            """)
    void aBadMessageIsRefusedWithItsCauseAndSpoilsNoOther(String message, String cause) throws IOException {
        assertThatThrownBy(() -> reading.deserialize(message.getBytes(ISO_8859_1)))
                .isExactlyInstanceOf(IOException.class)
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

    @SuppressWarnings("UnusedVariable")
    public static final class Account {
        public Timestamp since = new Timestamp(1000);
        private boolean isActive = true;
        private String password = "secret";

        public boolean isActive() {
            return isActive;
        }

        public void setActive(boolean active) {
            isActive = active;
        }
    }

    @Test
    void aBeanIsWrittenAsFlinkWritesItAndReadAsTheReleaseWroteItToo() throws IOException {
        byte[] written = new JsonSerializationSchema<Account>().serialize(new Account());
        var accounts = new JsonDeserializationSchema<>(Account.class);
        Account released = accounts.deserialize(
                "{\"isActive\":false,\"password\":\"p\",\"since\":\"2026-03-04 10:20:30.5\"}".getBytes(UTF_8));

        assertThat(written).asString(UTF_8).isEqualTo("{\"since\":1000,\"active\":true}");
        assertThat(accounts.deserialize(written).since).isEqualTo(new Timestamp(1000));
        assertThat(released.isActive()).isFalse();
        assertThat(released.password).isEqualTo("p");
        assertThat(released.since).isEqualTo(Timestamp.valueOf("2026-03-04 10:20:30.5"));
    }

    @Test
    void aSupplierOfAMapperTravelsWithItsSchema() throws Exception {
        SerializableSupplier<JsonMapper> snakes = () -> JsonMapper.builder()
                .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
                .build();
        var writing = new JsonSerializationSchema<Order>(snakes);
        var own = new JsonDeserializationSchema<>(Order.class, snakes);
        Order order = new Order(1, LocalDate.of(2026, 3, 4), Map.of());

        List<String> seen = StreamExecutionEnvironment.createLocalEnvironment(1)
                .fromData(order)
                .map(one -> new String(writing.serialize(one), UTF_8) + own.deserialize(writing.serialize(one)))
                .executeAndCollect(1);

        assertThat(seen).containsExactly("{\"id\":1,\"due_day\":\"2026-03-04\",\"items\":{}}" + order);
    }

    @Test
    void aRecordThatCannotBeWrittenSpoilsNoOther() {
        var writing = new JsonSerializationSchema<Order>();

        assertThatThrownBy(() -> writing.serialize(new Order(1, null, Collections.singletonMap(null, 1))))
                .hasMessageContaining("Null key");
        assertThat(writing.serialize(new Order(2, null, null)))
                .asString(UTF_8)
                .isEqualTo("{\"id\":2,\"dueDay\":null,\"items\":null}");
    }
}
