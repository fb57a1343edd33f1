package dev.headrace.files;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headrace.types.Row;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.Types;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.function.UnaryOperator;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The spellings of single values. A refusal is given as its cause, after an exclamation mark. */
class ValuesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
                    1234.50|1234.50
                    1.234|1.234
                    1,234.50|1234.50
                    1.234,50|1234.50
                    1234,567|1234.567
                    0,123|0.123
                    1,234,567|1234567
                    1.234.567|1234567
                    12,34,567.8|1234567.8
                    1\u00a0234,567|1234.567
                    1'234.5|1234.5
                    (3.10)|-3.10
                    3.10-|-3.10
                    \u22123.10|-3.10
                    $-3.10|-3.10
                    -$1,200.00|-1200.00
                    3,10 \u20ac|3.10
                    +.5|0.5
                    1.2345E+03|1234.5
                    \uff11\uff12\uff0e\uff15|12.5
                    123456789012345678901.5|123456789012345678901.5
                    1,234|!withDecimalSeparator
                    1,23,4|!not a number
                    1.2.3|!not a number
                    1 2|!not a number
                    (-3)|!not a number
                    10\u00b2|!not a number
                    12%|!not a number
                    -|!not a number
                    NaN|!not a number
                    1e999999999|!exponent
                    """)
    void decimals(String cell, String expected) throws IOException {
        check(BigDecimal.class, cell, expected, format -> format);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    2026-03-04|2026-03-04
                    2026/3/4|2026-03-04
                    20260304|2026-03-04
                    04.03.2026|2026-03-04
                    15/03/2026|2026-03-15
                    3/15/2026|2026-03-15
                    3/3/2026|2026-03-03
                    4 Mar 2026|2026-03-04
                    04-SEPT-2026|2026-09-04
                    March 4th, 2026|2026-03-04
                    2026-03-04 00:00:00|2026-03-04
                    03/04/2026|!withDayFirst
                    03/04/26|!withDatePattern
                    46085|!save it as a date
                    2026-02-30|!not a valid
                    2026-03-04 10:00|!time of day
                    """)
    void dates(String cell, String expected) throws IOException {
        check(LocalDate.class, cell, expected, format -> format);
    }

    @Test
    void settingsResolveWhatIsAmbiguous() throws IOException {
        check(BigDecimal.class, "1,234", "1234", format -> format.withDecimalSeparator('.'));
        check(BigDecimal.class, "1,234", "1.234", format -> format.withDecimalSeparator(','));
        check(BigDecimal.class, "1.5", "!decimal separator", format -> format.withDecimalSeparator(','));
        check(BigDecimal.class, "1.234", "!ambiguous", format -> format.withSeparator(';'));
        check(LocalDate.class, "03/04/2026", "2026-04-03", RecordFormat::withDayFirst);
        check(LocalDate.class, "03/04/2026", "2026-03-04", RecordFormat::withMonthFirst);
        check(LocalDate.class, "13/04/2026", "!not a valid", RecordFormat::withMonthFirst);
        check(LocalDate.class, "03/04/26", "2026-04-03", format -> format.withDatePattern("dd/MM/yy"));
        check(LocalDate.class, "31/04/26", "!pattern", format -> format.withDatePattern("dd/MM/yy"));
        check(Integer.class, "n/a", "null", format -> format.withNullValue("n/a"));
    }

    @Test
    void timesNeverGetAZoneByGuessing() throws IOException {
        UnaryOperator<CsvReaderFormat<Row>> inBerlin = format -> format.withZone(ZoneId.of("Europe/Berlin"));

        check(Instant.class, "2026-03-04T10:00:00.25Z", "2026-03-04T10:00:00.250Z", format -> format);
        check(Instant.class, "2026-03-04 10:00 +0100", "2026-03-04T09:00:00Z", format -> format);
        check(Instant.class, "2026-03-04 10:00", "!withZone", format -> format);
        check(Instant.class, "2026-03-04 10:00", "2026-03-04T09:00:00Z", inBerlin);
        check(Instant.class, "2026-10-25 02:30", "!twice or never", inBerlin);
        check(LocalDateTime.class, "3/15/2026 12:05 AM", "2026-03-15T00:05", format -> format);
        check(LocalDateTime.class, "2026-03-04T10:00Z", "!has a zone", format -> format);
    }

    @Test
    void otherTypesTakeTheirUsualSpellingsAndNoMore() throws IOException {
        check(Integer.class, "12.0", "12", format -> format);
        check(Integer.class, "12.5", "!whole", format -> format);
        check(Integer.class, "1.000", "!ambiguous", format -> format);
        check(Integer.class, "2147483648", "!range", format -> format);
        check(Long.class, "9223372036854775808", "!range", format -> format);
        check(Long.class, "1".repeat(5000), "!1000 characters", format -> format);
        check(Double.class, "-inf", "-Infinity", format -> format);
        check(Double.class, "1e999", "!too large", format -> format);
        check(Boolean.class, "YES", "true", format -> format);
        check(Boolean.class, "maybe", "!true, false", format -> format);
        check(DayOfWeek.class, "Monday", "MONDAY", format -> format);
        check(DayOfWeek.class, "Mon", "!MONDAY", format -> format);
    }

    @Property(seed = "1", tries = 300)
    void aDoubleIsTheOneThatTheJdkReads(@ForAll long digits, @ForAll @IntRange(max = 20) int scale) throws IOException {
        String text = BigDecimal.valueOf(digits, scale).toPlainString();

        check(Double.class, text, String.valueOf(Double.parseDouble(text)), format -> format);
    }

    private static void check(Class<?> type, String cell, String expected, UnaryOperator<CsvReaderFormat<Row>> settings)
            throws IOException {
        TypeInformation<Row> row = Types.ROW_NAMED(new String[] {"value"}, TypeInformation.of(type));
        Reading<Row> reading = Reading.of(settings.apply(CsvReaderFormat.forType(row)), "value\n\"" + cell + "\"\n");
        if (expected.startsWith("!")) {
            assertThat(reading.letters()).singleElement().asString().contains(expected.substring(1));
        } else {
            assertThat(String.valueOf(reading.clean().get(0).getField(0))).isEqualTo(expected);
        }
    }
}
