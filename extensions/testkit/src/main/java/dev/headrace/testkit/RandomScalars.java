package dev.headrace.testkit;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.Period;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Currency;
import java.util.Date;
import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Random;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Random values of the basic types, of which a good share are edge cases or repeat. */
@SuppressWarnings("JavaUtilDate")
final class RandomScalars {
    private static final long[] EDGES = {
        0, 1, -1, 127, 128, Integer.MIN_VALUE, Integer.MAX_VALUE, Long.MIN_VALUE, Long.MAX_VALUE
    };
    private static final double[] REALS = {
        0.0, -0.0, 1.5, Double.NaN, Double.MIN_VALUE, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY
    };
    private static final String CHARACTERS = "ab \0\u00e9\u00ff\u0100\u2014\u6d41\ud83d\ude00";
    private static final List<String> ZONES = List.of("UTC", "Z", "+05:45", "Europe/Oslo", "America/New_York");

    private static final List<String> LANGUAGES = List.of("", "de-DE", "zh-Hant-TW", "en-US-u-ca-buddhist");

    private RandomScalars() {}

    static @Nullable Object next(Class<?> type, Random random, int size) {
        long whole = random.nextBoolean() ? EDGES[random.nextInt(EDGES.length)] : random.nextLong();
        double real = random.nextBoolean() ? REALS[random.nextInt(REALS.length)] : random.nextGaussian() * 1e6;
        return switch (type.getSimpleName()) {
            case "Void" -> null;
            case "Boolean" -> random.nextBoolean();
            case "Byte" -> (byte) whole;
            case "Short" -> (short) whole;
            case "Character" -> (char) whole;
            case "Integer" -> (int) whole;
            case "Long" -> whole;
            case "Float" -> (float) real;
            case "Double" -> real;
            case "String" -> text(random, size);
            case "BigInteger" -> BigInteger.valueOf(whole).shiftLeft(random.nextInt(3) * size);
            case "BigDecimal" ->
                new BigDecimal(BigInteger.valueOf(whole).shiftLeft(random.nextInt(3) * size), random.nextInt(-3, 9));
            case "UUID" -> new UUID(whole, random.nextLong());
            case "OptionalInt" -> random.nextBoolean() ? OptionalInt.of((int) whole) : OptionalInt.empty();
            case "OptionalLong" -> random.nextBoolean() ? OptionalLong.of(whole) : OptionalLong.empty();
            case "OptionalDouble" -> random.nextBoolean() ? OptionalDouble.of(real) : OptionalDouble.empty();
            case "Duration" -> Duration.ofSeconds(whole, random.nextInt(1_000_000_000));
            case "Period" -> Period.of((int) whole, random.nextInt(), random.nextInt());
            case "Currency" -> Currency.getInstance(List.of("EUR", "USD", "JPY").get(random.nextInt(3)));
            case "Locale" -> Locale.forLanguageTag(LANGUAGES.get(random.nextInt(LANGUAGES.size())));
            case "MathContext" ->
                new MathContext(random.nextInt(40), random.nextBoolean() ? RoundingMode.UP : RoundingMode.HALF_EVEN);
            case "Charset" -> random.nextBoolean() ? StandardCharsets.UTF_8 : StandardCharsets.UTF_16LE;
            case "Path" -> Path.of("folder", "file-" + whole);
            case "File" -> new File("folder", "file-" + whole);
            case "URI", "URL", "InetAddress", "Inet4Address", "Inet6Address", "InetSocketAddress" ->
                address(type, random);
            default -> moment(type, random);
        };
    }

    /** All are on this machine, and none needs a name server. */
    private static Object address(Class<?> type, Random random) {
        URI page = URI.create("http://127.0.0.1/page?number=" + random.nextInt(100));
        try {
            InetAddress host = type == Inet6Address.class
                    ? InetAddress.getAllByName("::1")[0]
                    : InetAddress.getByAddress(new byte[] {127, 0, 0, (byte) random.nextInt()});
            return switch (type.getSimpleName()) {
                case "URI" -> page;
                case "URL" -> page.toURL();
                case "InetSocketAddress" -> new InetSocketAddress(host, random.nextInt(1 << 16));
                default -> host;
            };
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Object moment(Class<?> type, Random random) {
        LocalDate day = LocalDate.ofEpochDay(random.nextInt(-800_000, 800_000));
        LocalTime time = LocalTime.ofNanoOfDay(random.nextLong(LocalTime.MAX.toNanoOfDay() + 1));
        ZoneOffset offset = ZoneOffset.ofTotalSeconds(random.nextInt(-64_800, 64_801));
        ZoneId zone = ZoneId.of(ZONES.get(random.nextInt(ZONES.size())));
        Instant instant = day.atTime(time).toInstant(offset);
        return switch (type.getSimpleName()) {
            case "Date" -> type == Date.class ? Date.from(instant) : new java.sql.Date(instant.toEpochMilli());
            case "Time" -> new Time(instant.toEpochMilli());
            case "Timestamp" -> Timestamp.from(instant);
            case "Instant" -> instant;
            case "LocalDate" -> day;
            case "LocalTime" -> time;
            case "LocalDateTime" -> day.atTime(time);
            case "OffsetTime" -> time.atOffset(offset);
            case "OffsetDateTime" -> instant.atOffset(offset);
            case "ZonedDateTime" -> instant.atZone(zone);
            case "Year" -> Year.from(day);
            case "YearMonth" -> YearMonth.from(day);
            case "MonthDay" -> MonthDay.from(day);
            case "ZoneOffset" -> offset;
            case "ZoneId" -> zone;
            default -> throw new IllegalArgumentException(type + " is not a basic type.");
        };
    }

    private static String text(Random random, int size) {
        int alphabet = random.nextInt(2, CHARACTERS.length() + 1);
        StringBuilder text = new StringBuilder();
        for (int left = random.nextInt(random.nextInt(8) == 0 ? 20 * size + 1 : size + 1); left > 0; left--) {
            text.append(CHARACTERS.charAt(random.nextInt(alphabet)));
        }
        return text.toString();
    }
}
