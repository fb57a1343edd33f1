package dev.headrace.formats.json;

import static dev.headrace.formats.json.Messages.json;
import static dev.headrace.formats.json.Messages.read;
import static dev.headrace.formats.json.Messages.roundTrip;
import static dev.headrace.formats.json.Messages.written;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import com.fasterxml.jackson.databind.annotation.JsonNaming;
import com.fasterxml.jackson.databind.annotation.JsonPOJOBuilder;
import com.fasterxml.jackson.databind.annotation.JsonSerialize;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializer;
import dev.headrace.formats.SerializableSupplier;
import dev.headrace.formats.values.ReadRules;
import dev.headrace.types.TypeHint;
import dev.headrace.types.TypeInformation;
import java.io.IOException;
import java.time.LocalDate;
import java.util.LinkedList;
import java.util.List;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.annotation.JsonFormat;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.annotation.JsonIgnore;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.annotation.JsonProperty;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.annotation.JsonSubTypes;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.annotation.JsonTypeInfo;
import org.apache.flink.util.jackson.JacksonMapperFactory;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.json.JsonMapper;

/** The annotations and mappers of Jackson 2 and of Flink's relocated copy, and a user's own of Jackson 3. */
class OtherJacksonTest {
    @JsonNaming(PropertyNamingStrategies.KebabCaseStrategy.class)
    record Order(
            @JsonSerialize(using = ToStringSerializer.class) long orderId,
            @JsonDeserialize(as = LinkedList.class) List<LocalDate> dueDays) {}

    @JsonDeserialize(builder = Built.Builder.class)
    record Built(int size) {
        @JsonPOJOBuilder(withPrefix = "")
        static final class Builder {
            private int half;

            Builder size(int given) {
                half = given;
                return this;
            }

            Built build() {
                return new Built(2 * half);
            }
        }
    }

    @Test
    void annotationsOfJackson2sDatabindWorkWithOurRules() throws IOException {
        assertThat(roundTrip(Order.class, "{'order-id':'1','due-days':['2026-03-04']}")
                        .dueDays())
                .isInstanceOf(LinkedList.class);
        assertThat(read(Order.class, json("{'orderId':1,'due-days':['4 Mar 2026']}"))
                        .dueDays())
                .containsExactly(LocalDate.of(2026, 3, 4));
        assertThat(read(Built.class, json("{'size':2}"))).isEqualTo(new Built(4));
    }

    static final class Doubled extends JsonDeserializer<Integer> {
        @Override
        public Integer deserialize(JsonParser parser, DeserializationContext context) throws IOException {
            return 2 * parser.getIntValue();
        }
    }

    record Inner(@JsonDeserialize(using = Doubled.class) int count) {}

    record Outer(List<Inner> inner) {}

    @Test
    void codeForJackson2RunsOnJackson2() throws IOException {
        assertThat(read(Outer.class, json("{'inner':[{'count':2,'unknown':1}]}")))
                .isEqualTo(new Outer(List.of(new Inner(4))));
        assertThat(roundTrip(ObjectNode.class, "{'a':[1]}").at("/a/0").asInt()).isEqualTo(1);
    }

    @JsonTypeInfo(use = JsonTypeInfo.Id.NAME)
    @JsonSubTypes(@JsonSubTypes.Type(value = Relocated.class, name = "r"))
    interface Tagged {}

    enum Side {
        @JsonProperty("b")
        BUY
    }

    record Relocated(
            @JsonProperty("on") @JsonFormat(pattern = "dd|MM|yyyy")
            LocalDate day,

            @JsonIgnore String password,
            Side side)
            implements Tagged {}

    @Test
    void flinksRelocatedAnnotationsWork() throws IOException {
        String message = json("{'@type':'r','on':'04|03|2026','side':'b'}");

        assertThat(written(new Relocated(LocalDate.of(2026, 3, 4), "secret", Side.BUY)))
                .isEqualTo(message);
        assertThat(read(Tagged.class, message)).isEqualTo(new Relocated(LocalDate.of(2026, 3, 4), null, Side.BUY));
    }

    public record Box<T>(T firstValue) {}

    @Test
    void aUsersMapperDecidesAlone() throws IOException {
        var type = TypeInformation.of(new TypeHint<Box<List<Short>>>() {});
        var box = new Box<>(List.of((short) 1));
        List<SerializableSupplier<?>> mappers = List.of(
                () -> new ObjectMapper().setPropertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE),
                () -> JacksonMapperFactory.createObjectMapper()
                        .setPropertyNamingStrategy(
                                org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.PropertyNamingStrategies
                                        .SNAKE_CASE),
                () -> JsonMapper.builder()
                        .propertyNamingStrategy(tools.jackson.databind.PropertyNamingStrategies.SNAKE_CASE)
                        .build());
        for (SerializableSupplier<?> mapper : mappers) {
            byte[] message = JsonWriter.of(type, mapper, true).write(box);
            var reader = JsonReader.of(type, ReadRules.DEFAULT, mapper);

            assertThat(message).asString(UTF_8).isEqualTo(json("{'first_value':[1]}"));
            assertThat(reader.read(message)).isEqualTo(box);
            assertThat(reader.read("{}".getBytes(UTF_8))).isEqualTo(new Box<>(null));
            assertThatThrownBy(() -> reader.read("{".getBytes(UTF_8))).isExactlyInstanceOf(IOException.class);
        }
        assertThatThrownBy(() -> JsonWriter.of(type, String::new, true)).hasMessageContaining("no ObjectMapper");
    }
}
