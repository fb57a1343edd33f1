package dev.headrace.files;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.headrace.types.Row;
import dev.headrace.types.RowTypeInfo;
import dev.headrace.types.TypeHint;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.Types;
import dev.headrace.types.tuple.Tuple2;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Month;
import java.time.OffsetDateTime;
import java.time.Period;
import java.time.YearMonth;
import java.time.ZonedDateTime;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;

/** The records of the messages and files in {@code release-1}, which must stay as they are. */
@SuppressWarnings({"UnusedVariable", "FieldCanBeLocal", "ArrayRecordComponent", "JavaUtilDate"})
public final class Released {
    /** {@code flat} says whether there is a CSV file too. */
    public record Sample<T>(String name, TypeInformation<T> type, boolean flat, List<T> records) {}

    enum Side {
        @JsonProperty("b")
        BUY,
        SELL
    }

    record Numbers(byte b, short s, int i, Long l, float f, double d, BigInteger whole, BigDecimal decimal) {}

    record Times(
            LocalDate date,
            LocalTime time,
            LocalDateTime local,
            Instant instant,
            OffsetDateTime offset,
            ZonedDateTime zoned,
            YearMonth yearMonth,
            Month month,
            Duration duration,
            Period period,
            Date old,
            java.sql.Date sqlDate,
            Time sqlTime,
            Timestamp timestamp) {}

    record Others(@JsonProperty("label") String text, char letter, boolean isOn, Side side, UUID id, byte[] bytes) {}

    record Nested(
            Optional<String> note,
            List<Others> list,
            Set<Integer> set,
            Map<LocalDate, Map<Date, Side>> byDay,
            char[] letters,
            double[] weights,
            Tuple2<String, Long> pair) {}

    record Box<T>(T content) {}

    /** The release went by these fields, and not by their getters and setters. */
    public static final class Bean {
        public Bean() {}

        private boolean isActive;
        private String mName;
        private String link;
        private int hidden = 1;

        public boolean isActive() {
            return isActive;
        }

        public void setActive(boolean active) {
            isActive = active;
        }

        public String getName() {
            return mName;
        }

        public void setName(String name) {
            mName = name;
        }

        public String getLink() {
            return link;
        }
    }

    static final class Bare {
        String name;
        int count;
    }

    public static final class Frozen {
        private final String name;
        private final long total;

        Frozen(long total, String name) {
            this.name = name;
            this.total = total;
        }

        public String getName() {
            return name;
        }

        public long total() {
            return total;
        }
    }

    private static final RowTypeInfo INNER = new RowTypeInfo(Types.INT, Types.INSTANT);
    private static final RowTypeInfo OUTER = new RowTypeInfo(
            new TypeInformation<?>[] {Types.STRING, Types.LIST(INNER)}, new String[] {"Full Name", "parts"});

    public static final List<Sample<?>> SAMPLES = List.of(
            flat(
                    Numbers.class,
                    new Numbers((byte) -1, (short) 2, 3, null, 1.1f, Double.NaN, BigInteger.TEN.pow(30), null),
                    new Numbers((byte) 0, (short) 0, 0, 4L, 1e20f, 1.234, BigInteger.ONE, new BigDecimal("1.0E+3"))),
            flat(Times.class, times()),
            flat(Others.class, others("plain"), others("=1+1"), others("01234"), others("a,\"b\"\n\u00e9\ud83d\ude00")),
            flat(Bean.class, bean()),
            flat(Bare.class, bare()),
            flat(Frozen.class, new Frozen(7, "ann")),
            new Sample<>("Nested", TypeInformation.of(Nested.class), false, List.of(nested())),
            new Sample<>(
                    "Box",
                    TypeInformation.of(new TypeHint<Box<Tuple2<Instant, List<Short>>>>() {}),
                    false,
                    List.of(new Box<>(Tuple2.of(Instant.EPOCH, List.of((short) 1))))),
            new Sample<>("Row", OUTER, false, List.of(row(OUTER, "ann", List.of(row(INNER, 1, Instant.EPOCH))))));

    private Released() {}

    @SafeVarargs
    @SuppressWarnings("varargs")
    private static <T> Sample<T> flat(Class<T> type, T... records) {
        return new Sample<>(type.getSimpleName(), TypeInformation.of(type), true, List.of(records));
    }

    private static Times times() {
        ZonedDateTime time = ZonedDateTime.parse("2026-03-04T10:00+01:00[Europe/Berlin]");
        return new Times(
                time.toLocalDate(),
                time.toLocalTime(),
                time.toLocalDateTime(),
                time.toInstant().plusNanos(1),
                time.toOffsetDateTime(),
                time,
                YearMonth.from(time),
                time.getMonth(),
                Duration.ofMillis(-1500),
                Period.of(1, 2, 3),
                Date.from(time.toInstant()),
                java.sql.Date.valueOf("2026-03-04"),
                Time.valueOf("10:20:30"),
                Timestamp.valueOf("2026-03-04 10:20:30.123456789"));
    }

    private static Others others(String text) {
        return new Others(text, '-', true, Side.BUY, new UUID(1, 2), new byte[] {-5, 2, 3});
    }

    private static Nested nested() {
        return new Nested(
                Optional.empty(),
                List.of(others("\ud800")),
                Set.of(1),
                Map.of(LocalDate.of(2026, 3, 4), Map.of(new Date(1000), Side.BUY)),
                new char[] {'a', 'b'},
                new double[] {0.5, Double.NEGATIVE_INFINITY},
                Tuple2.of("a", 1L));
    }

    private static Bean bean() {
        Bean bean = new Bean();
        bean.setActive(true);
        bean.setName("ann");
        bean.link = "a/b";
        bean.hidden = 2;
        return bean;
    }

    private static Bare bare() {
        Bare bare = new Bare();
        bare.name = "ann";
        bare.count = 3;
        return bare;
    }

    private static Row row(RowTypeInfo type, Object first, Object second) {
        Row row = type.createRow();
        row.setField(0, first);
        row.setField(1, second);
        return row;
    }
}
