package dev.headrace.formats.json;

import static dev.headrace.formats.json.Messages.read;
import static dev.headrace.formats.json.Messages.written;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.math.BigDecimal;
import java.net.URI;
import java.nio.charset.Charset;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Month;
import java.time.MonthDay;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Currency;
import java.util.Date;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.TimeZone;
import java.util.UUID;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import org.apache.flink.formats.json.JsonDeserializationSchema;
import org.apache.flink.formats.json.JsonSerializationSchema;
import org.apache.flink.util.jackson.JacksonMapperFactory;
import org.junit.jupiter.api.Test;

/** Messages are what Flink's schemas write, and what those or a default Jackson 2 write is read. */
@SuppressWarnings({"UnusedVariable", "JavaUtilDate", "ArrayRecordComponent"})
class FlinkOracleTest {
    enum Tier {
        GOLD;

        @Override
        public String toString() {
            return "not its name";
        }
    }

    public static class Person {
        public String name = "ann";
        public transient String cache = "cached";
    }

    public static final class Account extends Person {
        public int zone = 7;
        public Tier tier = Tier.GOLD;
        String internal = "package";
        private String password = "secret";
        private boolean isActive = true;
        private String url = "a/b";
        private int xCoord = 1;

        public boolean isActive() {
            return isActive;
        }

        public void setActive(boolean active) {
            isActive = active;
        }

        public String getURL() {
            return url;
        }

        public void setURL(String given) {
            url = given.strip();
        }

        public int getXCoord() {
            return xCoord;
        }

        public void setXCoord(int x) {
            xCoord = x;
        }
    }

    public static final class Settings {
        public String name;
        public int retries = 3;
        public boolean verbose = false;
        public List<String> hosts = new ArrayList<>(List.of("first"));
    }

    public record Computed(int width, boolean isOpen) {
        public int getArea() {
            return width * width;
        }
    }

    public record OldTimes(Date date, Timestamp timestamp, java.sql.Date day, Time time) {}

    public record Times(
            Instant instant,
            Duration duration,
            LocalDate day,
            LocalTime time,
            LocalDateTime local,
            OffsetDateTime offset,
            OffsetTime offsetTime,
            ZonedDateTime zoned,
            Year year,
            YearMonth yearMonth,
            Month month,
            MonthDay monthDay,
            Period period,
            ZoneId zone) {}

    public record Values(
            URI uri,
            Locale locale,
            Currency currency,
            TimeZone zone,
            Charset charset,
            UUID id,
            BigDecimal amount,
            byte[] bytes,
            char[] letters,
            float ratio,
            String text,
            Map<String, Object> payload) {}

    public record Optionals(Optional<String> some, Optional<String> none, OptionalInt number) {}

    @Test
    void aBeanIsWrittenByItsGettersInDeclaredOrder() {
        assertThat(written(new Account()))
                .isEqualTo(byFlink(new Account()))
                .isEqualTo(
                        "{\"name\":\"ann\",\"zone\":7,\"tier\":\"GOLD\",\"url\":\"a/b\",\"active\":true,\"xcoord\":1}");
        assertThat(written(new Computed(2, true))).isEqualTo(byFlink(new Computed(2, true)));
    }

    @Test
    void aBeanIsReadByItsSettersAndKeepsItsDefaults() throws IOException {
        String account = "{\"name\":\"bo\",\"zone\":1,\"tier\":null,\"url\":\" c \",\"active\":false,\"xcoord\":2}";

        assertThat(read(Account.class, account))
                .usingRecursiveComparison()
                .isEqualTo(readByFlink(Account.class, account));
        assertThat(read(Settings.class, "{\"name\":\"a\"}"))
                .usingRecursiveComparison()
                .isEqualTo(readByFlink(Settings.class, "{\"name\":\"a\"}"));
        assertThatThrownBy(() -> read(Settings.class, "{\"nmae\":\"a\"}")).hasMessageContaining("no key \"name\"");
    }

    @Property(seed = "1", tries = 30)
    void oldTimesAreMilliseconds(@ForAll @LongRange(min = -1L << 40, max = 1L << 42) long millis) throws IOException {
        LocalDateTime local = new Timestamp(millis).toLocalDateTime();
        var times = new OldTimes(
                new Date(millis),
                new Timestamp(millis),
                java.sql.Date.valueOf(local.toLocalDate()),
                Time.valueOf(local.toLocalTime()));

        assertThat(written(times)).isEqualTo(byFlink(times));
        assertThat(read(OldTimes.class, byFlink(times))).isEqualTo(times);
        assertThat(read(OldTimes.class, byFlinksFullMapper(times))).isEqualTo(times);
    }

    /** Flink's default schema refuses these types, so the mapper that it reads with stands in. */
    @Property(seed = "1", tries = 50)
    void javaTimesAreReadInEitherOfJacksonsForms(
            @ForAll @LongRange(min = 0, max = 1L << 33) long seconds, @ForAll @IntRange(max = 999_999_999) int nanos)
            throws IOException {
        ZonedDateTime time = Instant.ofEpochSecond(seconds, nanos).atZone(ZoneOffset.UTC);
        var times = new Times(
                time.toInstant(),
                Duration.ofSeconds(seconds - 5, nanos),
                time.toLocalDate(),
                time.toLocalTime(),
                time.toLocalDateTime(),
                time.toOffsetDateTime(),
                time.toOffsetDateTime().toOffsetTime(),
                time,
                Year.from(time),
                YearMonth.from(time),
                time.getMonth(),
                MonthDay.from(time),
                Period.ofDays(3),
                ZoneId.of("Europe/Berlin"));

        assertThat(written(times)).isEqualTo(byFlinksFullMapper(times));
        assertThat(read(Times.class, written(times))).isEqualTo(times);
        assertThat(read(Times.class, new ObjectMapper().findAndRegisterModules().writeValueAsString(times)))
                .isEqualTo(times);
    }

    @Test
    void aNumberThatCouldCountAnyUnitIsNoInstant() throws IOException {
        assertThat(read(Instant.class, "1700000000")).isEqualTo(Instant.ofEpochSecond(1_700_000_000));
        for (String number : List.of("1700000000000", "46085", "46085.5", "1e999999999", "1e-999999999")) {
            assertThatThrownBy(() -> read(Instant.class, number)).isInstanceOf(IOException.class);
        }
    }

    @Test
    void otherValuesOfTheJdkHaveFlinksForms() throws IOException {
        var values = new Values(
                URI.create("file:/a%20b"),
                Locale.CANADA_FRENCH,
                Currency.getInstance("EUR"),
                TimeZone.getTimeZone("Asia/Tokyo"),
                UTF_8,
                new UUID(1, 2),
                new BigDecimal("1.50"),
                new byte[] {1, -2},
                new char[] {'a', 'b'},
                1.1f,
                "\u00e9/\"\ud83d\ude00\u001f",
                Map.of("commits", List.of(Map.of("size", 1.5), 2, true)));
        var optionals = new Optionals(Optional.of("a"), Optional.empty(), OptionalInt.of(1));

        assertThat(written(values)).isEqualTo(byFlink(values));
        assertThat(read(Values.class, byFlink(values)))
                .usingRecursiveComparison()
                .withEqualsForType(Object::equals, TimeZone.class)
                .isEqualTo(values);
        assertThat(written(optionals)).isEqualTo(byFlinksFullMapper(optionals));
        assertThat(read(Optionals.class, "{\"some\":\"a\",\"number\":1}")).isEqualTo(optionals);
    }

    private static String byFlink(Object record) {
        return serialized(new JsonSerializationSchema<>(), record);
    }

    private static String byFlinksFullMapper(Object record) {
        return serialized(new JsonSerializationSchema<>(JacksonMapperFactory::createObjectMapper), record);
    }

    private static String serialized(JsonSerializationSchema<Object> schema, Object record) {
        schema.open(null);
        return new String(schema.serialize(record), UTF_8);
    }

    private static <T> T readByFlink(Class<T> type, String message) throws IOException {
        var schema = new JsonDeserializationSchema<>(type);
        schema.open(null);
        return schema.deserialize(message.getBytes(UTF_8));
    }
}
