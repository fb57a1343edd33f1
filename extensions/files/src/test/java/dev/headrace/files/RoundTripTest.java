package dev.headrace.files;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headrace.files.sink.CsvEncoder;
import dev.headrace.files.sink.JsonEncoder;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.Period;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class RoundTripTest {
    record Numbers(byte b, short s, int i, long l, float f, double d, BigInteger whole, BigDecimal decimal) {}

    record Times(
            LocalDate date,
            LocalTime time,
            LocalDateTime local,
            Instant instant,
            OffsetDateTime offset,
            ZonedDateTime zoned,
            YearMonth month,
            Duration duration,
            Period period) {}

    record Others(boolean flag, char letter, DayOfWeek day, UUID id, Long absent) {}

    @Property(seed = "1", tries = 20)
    void numbers(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        check(
                Numbers.class,
                Stream.generate(() -> new Numbers(
                        (byte) random.nextInt(),
                        (short) random.nextInt(),
                        random.nextInt(),
                        random.nextLong() >> random.nextInt(64),
                        Float.intBitsToFloat(random.nextInt()),
                        random.nextBoolean() ? Double.longBitsToDouble(random.nextLong()) : random.nextInt(9999) / -1e3,
                        new BigInteger(random.nextInt(200), random),
                        BigDecimal.valueOf(random.nextLong() >> random.nextInt(64), random.nextInt(-5, 25)))));
    }

    @Property(seed = "1", tries = 20)
    void times(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        check(Times.class, Stream.generate(() -> {
            ZonedDateTime time = Instant.ofEpochSecond(
                            random.nextLong() >> random.nextInt(22, 36), random.nextLong(2) * random.nextLong(1 << 29))
                    .atZone(ZoneId.of(List.of("UTC", "Europe/Berlin", "-03:30").get(random.nextInt(3))));
            return new Times(
                    time.toLocalDate(),
                    time.toLocalTime(),
                    time.toLocalDateTime(),
                    time.toInstant(),
                    time.toOffsetDateTime(),
                    time,
                    YearMonth.from(time),
                    Duration.ofNanos(random.nextLong()),
                    Period.of(random.nextInt(9), random.nextInt(), 1));
        }));
    }

    @Property(seed = "1", tries = 20)
    void others(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        check(
                Others.class,
                Stream.generate(() -> new Others(
                        random.nextBoolean(),
                        (char) random.nextInt(200),
                        DayOfWeek.of(random.nextInt(1, 8)),
                        new UUID(random.nextLong(), random.nextLong()),
                        null)));
    }

    private static <T> void check(Class<T> type, Stream<T> values) throws IOException {
        List<T> records = values.limit(100).toList();

        assertThat(Reading.of(CsvReaderFormat.forPojo(type), Reading.written(CsvEncoder.forPojo(type), records))
                        .clean())
                .isEqualTo(records);
        assertThat(Reading.of(JsonReaderFormat.forPojo(type), Reading.written(JsonEncoder.forPojo(type), records))
                        .clean())
                .isEqualTo(records);
    }
}
