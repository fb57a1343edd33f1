package dev.headrace.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.headrace.datastream.connector.BadInputException;
import dev.headrace.datastream.connector.DeadLetter;
import dev.headrace.files.sink.CsvEncoder;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CsvTest {
    record Item(String itemName, int count) {}

    record Texts(String first, String second) {}

    record Sparse(String text, Integer number, Optional<String> note) {}

    record Cell(String text) {}

    record Price(double amount) {}

    record Nested(List<String> tags) {}

    private static final CsvReaderFormat<Item> ITEMS = CsvReaderFormat.forPojo(Item.class);
    private static final CsvReaderFormat<Texts> TEXTS = CsvReaderFormat.forPojo(Texts.class);

    @ParameterizedTest
    @ValueSource(
            strings = {
                "itemName,count\n\"a,\nb\",1\nc,2",
                "\uFEFFitemName,count\r\n\"a,\nb\",1\r\nc,2\r\n\r\n",
                "itemName,count\r\"a,\nb\",1\rc,2\r",
                "Stock; 5\" disks\n;;\nCOUNT;Item Name;\n1;\"a,\nb\";\n;;\n   \n2;c;\n",
                "sep=\t\nitem_name\tnote\tcount\n\"a,\nb\"\t\t1\nc\tx\t2\n",
                "count, \"Item\nname\" \n1, \"a,\nb\" \n 2 , c \n",
                "count\titem name\n \"1\" \t\"a,\nb\"\n2\tc\n",
                "\"itemName\",\"count\"\n\"a,\nb\",\"1\"\n\"\",\"\"\n\"c\",\"2\"\n"
            })
    void aFileAsPeopleSaveItGivesTheSameRecords(String content) throws IOException {
        assertThat(Reading.of(ITEMS, content).clean()).containsExactly(new Item("a,\nb", 1), new Item("c", 2));
    }

    @Test
    void aBadRowIsSteppedOverWithItsPlaceAndText() throws IOException {
        Reading<Item> reading =
                Reading.of(ITEMS, "itemName,count\n\"two\nlines\",x\na,1\nb,1,234\nc\n\"d\"e,1\nf,\ng,2\nh,\"open\n3");

        assertThat(reading.records()).containsExactly(new Item("a", 1), new Item("g", 2));
        assertThat(reading.letters())
                .extracting(DeadLetter::position, DeadLetter::text)
                .containsExactly(
                        tuple("line 2, column 2 \"count\"", "\"two\nlines\",x"),
                        tuple("line 5, column 3", "b,1,234"),
                        tuple("line 6, column 2 \"count\"", "c"),
                        tuple("line 7, column 1 \"itemName\"", "\"d\"e,1"),
                        tuple("line 8, column 2 \"count\"", "f,"),
                        tuple("line 10, column 2 \"count\"", "h,\"open"),
                        tuple("line 11, column 2 \"count\"", "3"));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "\"open,1|b|99",
                "\"open,1|\"b\"|99",
                "\"open,1|5\" disk|99",
                "x,\"1|b|99",
                "\"cut|\"b\"|99",
                "\"open,1|b|14"
            })
    void aQuoteLeftOpenCostsNoOtherRow(String bad, String later, int limit) throws IOException {
        String file = "itemName,count\n" + bad + "\r\na,1\na,2\n" + later + ",3\nc,x\n";

        Reading<Item> reading = Reading.of(ITEMS.withMaxRecordLength(limit), file);

        assertThat(reading.records()).extracting(Item::count).containsExactly(1, 2, 3);
        assertThat(reading.letters()).extracting(DeadLetter::text).containsExactly(bad, "c,x");
        assertThat(reading.letters().get(1).position()).startsWith("line 6");
    }

    @Test
    void aStrayQuoteInsideACellOfSeveralLinesMakesNoRecordOfItsTail() throws IOException {
        Reading<Item> reading = Reading.of(ITEMS, "\"Stock\nitemName,count\n\"one\nsay \"hi\" now\",1\na,2\n");

        assertThat(reading.records()).containsExactly(new Item("a", 2));
        assertThat(reading.letters()).hasSize(1);
    }

    @Test
    void aNumberCutByItsOwnCommaDoesNotSlipIntoAnEmptyLastColumn() throws IOException {
        Reading<Item> reading = Reading.of(ITEMS, "itemName,count,note\na,1,234,\nb,2,345\nc,3,x,\n");

        assertThat(reading.records()).containsExactly(new Item("b", 2), new Item("c", 3));
        assertThat(reading.letters())
                .singleElement()
                .extracting(DeadLetter::cause)
                .asString()
                .contains("1,234", "quotes");
        assertThat(Reading.of(ITEMS, "itemName,count,note,\na,1,234,\n").clean())
                .containsExactly(new Item("a", 1));
    }

    @Test
    void aPointInMoneyMayPartThousands() throws IOException {
        Reading<Price> reading =
                Reading.of(CsvReaderFormat.forPojo(Price.class), "amount\n1.234\n1.234 \u20ac\n$1.25\n");

        assertThat(reading.records()).containsExactly(new Price(1.234), new Price(1.25));
        assertThat(reading.letters().get(0).cause()).contains("withDecimalSeparator");
    }

    @Test
    void filesJoinedWithTheirHeadersGiveTheirRecords() throws IOException {
        Texts plain = new Texts("a", "b");
        Texts names = new Texts("first", "second");
        String file = Reading.written(CsvEncoder.forPojo(Texts.class), List.of(plain, names));

        assertThat(Reading.of(TEXTS, file + file + "\uFEFF" + file).clean())
                .containsExactly(plain, names, plain, names, plain, names);
    }

    @Test
    void invalidBytesNameTheSettingAndComeBackAsTheyWere() throws IOException {
        byte[] latin = "itemName,count\ncaf\u00e9,1\ntea,2\n".getBytes(ISO_8859_1);

        Reading<Item> asUtf8 = Reading.of(ITEMS, latin, "", 1, 1);

        assertThat(asUtf8.records()).containsExactly(new Item("tea", 2));
        assertThat(asUtf8.letters().get(0).raw()).isEqualTo("caf\u00e9,1".getBytes(ISO_8859_1));
        assertThat(asUtf8.letters().get(0).cause()).contains("withCharset");
        assertThat(Reading.of(ITEMS.withCharset("windows-1252"), latin, "", 1, 1)
                        .clean())
                .contains(new Item("caf\u00e9", 1));
    }

    @Test
    void whatNoDeadLetterCanMakeUpForStopsTheReading() {
        assertThatThrownBy(() -> Reading.of(ITEMS, "Stock\nitemName;amount\na;1\n"))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("line 2", "no column for count", "[itemName, amount]");
        assertThatThrownBy(() -> Reading.of(ITEMS, "COUNT,itemName,Count\n")).hasMessageContaining("both match");
        assertThatThrownBy(() -> Reading.of(ITEMS.withMaxRecordLength(20), "itemName,count\n\"" + "a\n".repeat(99_999)))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("line 2", "withMaxRecordLength");
        assertThatThrownBy(() -> CsvReaderFormat.forPojo(Nested.class)).hasMessageContaining("tags");
    }

    @Test
    void columnsMayHaveOtherNamesOrNone() throws IOException {
        assertThat(Reading.of(ITEMS.withFieldName("count", "Qty (pcs)"), "count,itemName,qty (pcs)\nx,a,1\n")
                        .clean())
                .containsExactly(new Item("a", 1));
        assertThat(Reading.of(ITEMS.withColumns("count", "", "itemName").withSeparator(':'), "1:x:a\n")
                        .clean())
                .containsExactly(new Item("a", 1));
        assertThat(Reading.of(ITEMS, "\n\n").clean()).isEmpty();
    }

    @Test
    void textThatASpreadsheetWouldRunIsGuarded() throws IOException {
        List<Item> items = List.of(new Item("=1+1", -1), new Item(" @x(1)", 0), new Item("'=", 0), new Item("'tis", 0));
        CsvEncoder<Item> encoder = CsvEncoder.forPojo(Item.class).withoutHeader();

        assertThat(Reading.written(encoder, items)).isEqualTo("'=1+1,-1\n\"' @x(1)\",0\n''=,0\n'tis,0\n");
        assertThat(Reading.written(encoder.withoutFormulaGuard(), items)).startsWith("=1+1,-1\n");
    }

    @Test
    void textThatASpreadsheetWouldConvertIsGuardedOnRequest() throws IOException {
        CsvEncoder<Item> encoder =
                CsvEncoder.forPojo(Item.class).withoutHeader().withSpreadsheetGuard();
        for (String text : List.of(
                "-x", "007", "1E5", "1/2", "2026-03-04T10:00", "SEPT2", "1-Mar", "5%", "$5", "(5)", "3 pm", "True")) {
            assertThat(Reading.written(encoder, List.of(new Item(text, 7)))).isEqualTo("'" + text + ",7\n");
        }
        for (String text : List.of("A1", "E5", "May", "Market 5", "5 apples", "truest", "...")) {
            assertThat(Reading.written(encoder, List.of(new Item(text, 7)))).isEqualTo(text + ",7\n");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "=A1",
                "\t=1",
                "\uFF1D1",
                "+SUM(1)",
                "+ SUM (1)",
                "-1+LOG10(2)",
                "@SUM(1)",
                "-2+cmd|' /C calc'!A0",
                "+Sheet1!A1"
            })
    void aCallOrALinkIsGuarded(String text) throws IOException {
        String file = Reading.written(CsvEncoder.forPojo(Item.class), List.of(new Item(text, 1)));

        assertThat(file).contains("'" + text);
        assertThat(Reading.of(ITEMS, file).clean()).containsExactly(new Item(text, 1));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "01234",
                "+49 (30) 123",
                "-12.5",
                "2026-03-04",
                "true",
                "@ann hi!",
                "- buy milk (2)",
                "-",
                "'80",
                "'-x'"
            })
    void otherTextIsWrittenAndReadAsItIs(String text) throws IOException {
        String file = "itemName,count\n" + text + ",1\n";

        assertThat(Reading.written(CsvEncoder.forPojo(Item.class), List.of(new Item(text, 1))))
                .isEqualTo(file);
        assertThat(Reading.of(ITEMS, file).clean()).containsExactly(new Item(text, 1));
    }

    @Test
    void anExactNameOutranksOtherSpellings() throws IOException {
        assertThat(Reading.of(ITEMS, "_count,COUNT,count,itemName,item_name\nx,y,1,a,b\n")
                        .clean())
                .containsExactly(new Item("a", 1));
    }

    @Test
    void theColumnOfAnOptionalMayBeLeftOutAndOthersOnRequest() throws IOException {
        var format = CsvReaderFormat.forPojo(Sparse.class);

        assertThat(Reading.of(format, "Title\ntext;number\na;1\n").clean())
                .containsExactly(new Sparse("a", 1, Optional.empty()));
        assertThat(Reading.of(format.withMissingColumnsAsNull(), "Title\ntext\na\n")
                        .clean())
                .containsExactly(new Sparse("a", null, Optional.empty()));
        assertThatThrownBy(() -> Reading.of(format, "text\na\n")).hasMessageContaining("withMissingColumnsAsNull");
    }

    @Test
    void nullIsAnEmptyCellAndEmptyTextIsQuoted() throws IOException {
        List<Sparse> rows = List.of(
                new Sparse(null, 1, Optional.of("")),
                new Sparse("", null, Optional.empty()),
                new Sparse(null, null, Optional.empty()));
        String file = Reading.written(CsvEncoder.forPojo(Sparse.class), rows);

        assertThat(file).isEqualTo("text,number,note\n,1,\"\"\n\"\",,\n,\"\",\n");
        assertThat(Reading.of(CsvReaderFormat.forPojo(Sparse.class), file).clean())
                .isEqualTo(rows);
        assertThat(Reading.of(ITEMS.withNullValue("\\N"), "itemName,count\n,1\n")
                        .clean())
                .containsExactly(new Item("", 1));
    }

    @Test
    void aRecordOfNullTextIsNoEmptyRow() throws IOException {
        List<Cell> cells = List.of(new Cell(null), new Cell(""), new Cell(null));
        String file = Reading.written(CsvEncoder.forPojo(Cell.class), cells);

        assertThat(file.lines()).containsExactly("text", "", "\"\"", "");
        assertThat(Reading.of(CsvReaderFormat.forPojo(Cell.class), file + "\n").clean())
                .isEqualTo(cells);
        assertThat(Reading.of(TEXTS, "first,second\r\n,\r\n\r\n").clean()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "ISO-8859-1", "UTF-16"})
    void aSeparatorNeedNotBeAscii(String charset) throws IOException {
        byte[] file = "count\u00a7itemName\n1\u00a7\"a\n\u00a7\"\n".getBytes(charset);

        assertThat(Reading.of(ITEMS.withSeparator('\u00a7').withCharset(charset), file, "", 1, 1)
                        .clean())
                .containsExactly(new Item("a\n\u00a7", 1));
    }

    @Provide
    Arbitrary<List<Texts>> awkwardTexts() {
        Arbitrary<String> text = Arbitraries.of(
                        "\"",
                        ",",
                        ";",
                        "|",
                        "\t",
                        " ",
                        "\r",
                        "\n",
                        "'",
                        "=",
                        "-",
                        "#",
                        "0",
                        "true",
                        "a",
                        "\uFEFF",
                        "\ud83d\ude00",
                        "\0")
                .list()
                .ofMaxSize(4)
                .map(parts -> String.join("", parts))
                .injectNull(0.2);
        return Combinators.combine(text, text).as(Texts::new).list().ofMaxSize(6);
    }

    @Property(seed = "1", tries = 300)
    void anyTextReadsBackUnchanged(
            @ForAll("awkwardTexts") List<Texts> rows, @ForAll boolean tabs, @ForAll @IntRange(max = 2) int guard)
            throws IOException {
        CsvEncoder<Texts> encoder = CsvEncoder.forPojo(Texts.class).withSeparator(tabs ? '\t' : ',');
        String file = Reading.written(
                List.of(encoder.withByteOrderMark(), encoder.withoutFormulaGuard(), encoder.withSpreadsheetGuard())
                        .get(guard),
                rows);

        assertThat(Reading.of(
                                List.of(TEXTS, TEXTS.withoutFormulaGuard(), TEXTS.withSpreadsheetGuard())
                                        .get(guard),
                                file)
                        .clean())
                .isEqualTo(rows);
    }

    @Test
    void nullsSurviveWithATextOfTheirOwn() throws IOException {
        List<Sparse> rows = List.of(new Sparse(null, null, Optional.empty()), new Sparse("NULL", 1, Optional.of("x")));
        String file = Reading.written(CsvEncoder.forPojo(Sparse.class).withNullValue("NULL"), rows);

        assertThat(Reading.of(CsvReaderFormat.forPojo(Sparse.class).withNullValue("NULL"), file)
                        .clean())
                .isEqualTo(rows);
    }
}
