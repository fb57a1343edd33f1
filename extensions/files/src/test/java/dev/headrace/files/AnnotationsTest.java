package dev.headrace.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.annotation.JsonAlias;
import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonIdentityInfo;
import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import com.fasterxml.jackson.annotation.JsonRawValue;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.annotation.ObjectIdGenerators;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.headrace.datastream.connector.DeadLetter;
import dev.headrace.files.sink.CsvEncoder;
import dev.headrace.files.sink.JsonEncoder;
import dev.headrace.types.Row;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.Types;
import java.io.IOException;
import java.math.BigDecimal;
import java.net.URI;
import java.time.LocalDate;
import java.time.Year;
import java.time.ZoneId;
import java.util.Currency;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.PropertyNamingStrategies;
import tools.jackson.databind.annotation.JsonNaming;

/** What Jackson binds, in files of both kinds. */
@SuppressWarnings("UnusedVariable")
class AnnotationsTest {
    record Sku(@JsonValue String code) {
        @JsonCreator
        Sku {}
    }

    @JsonPropertyOrder({"sku", "qty"})
    record Line(
            @JsonProperty("qty") @JsonAlias("pieces") int count,
            Sku sku,
            @JsonFormat(pattern = "MM/dd/yy") LocalDate day,
            @JsonIgnore String password,
            BigDecimal price) {}

    record JdkValues(
            URI uri, Locale locale, Currency currency, ZoneId zone, Year year, Optional<URI> next, OptionalInt size) {}

    public static final class Account {
        @JsonProperty("z")
        public String name = "ann";

        public int age = 7;
        private String password = "secret";
    }

    public static final class Unannotated {
        public String name = "ann";
        private String password = "secret";
    }

    @Test
    void annotationsHoldInCsvAndJson() throws IOException {
        var line = new Line(1, new Sku("=a"), LocalDate.of(2026, 3, 4), "secret", new BigDecimal("1.50"));
        var back = new Line(1, line.sku, line.day, null, line.price);

        check(
                Line.class,
                line,
                back,
                "sku,qty,day,price\n'=a,1,03/04/26,1.50\n",
                "{'sku':'=a','qty':1,'day':'03/04/26','price':1.50}\n");
        assertThat(Reading.of(
                                CsvReaderFormat.forPojo(Line.class),
                                "Pieces;SKU;day;price;password\n1;=a;03/04/26;1,50;x")
                        .clean())
                .containsExactly(back);
        assertThat(Reading.of(CsvReaderFormat.forPojo(Line.class), "qty,sku,day,price\n1,a,x,1")
                        .letters())
                .extracting(DeadLetter::position)
                .containsExactly("line 2, column 3 \"day\"");
    }

    @Test
    void otherValuesOfTheJdkAreCellsToo() throws IOException {
        var values = new JdkValues(
                URI.create("a:b"),
                Locale.UK,
                Currency.getInstance("EUR"),
                ZoneId.of("UTC"),
                Year.of(2026),
                Optional.empty(),
                OptionalInt.of(2));

        check(
                JdkValues.class,
                values,
                values,
                "uri,locale,currency,zone,year,next,size\na:b,en_GB,EUR,UTC,2026,,2\n",
                "{'uri':'a:b','locale':'en_GB','currency':'EUR','zone':'UTC','year':'2026','next':null,'size':2}\n");
        var row = Types.ROW_NAMED(new String[] {"link"}, TypeInformation.of(URI.class));
        List<Row> rows = Reading.of(CsvReaderFormat.forType(row), "link\na:b\n").clean();
        assertThat(rows.get(0).getField(0)).isEqualTo(URI.create("a:b"));
        assertThat(Reading.written(CsvEncoder.forType(row), rows)).isEqualTo("link\na:b\n");
    }

    @Test
    void aPrivateFieldWithNoGetterIsNeverWritten() throws IOException {
        check(Account.class, new Account(), new Account(), "age,z\n7,ann\n", "{'age':7,'z':'ann'}\n");
        check(Unannotated.class, new Unannotated(), new Unannotated(), "name\nann\n", "{'name':'ann'}\n");
    }

    @JsonInclude(JsonInclude.Include.NON_DEFAULT)
    public static class Sparse {
        public int count = 5;

        @JsonInclude(JsonInclude.Include.NON_EMPTY)
        public String note = "";
    }

    @JsonNaming(PropertyNamingStrategies.UpperSnakeCaseStrategy.class)
    public static final class Renamed extends Sparse {}

    @JsonFormat(shape = JsonFormat.Shape.ARRAY)
    record Point(
            int x,
            @JsonFormat(shape = JsonFormat.Shape.NUMBER) boolean seen,
            @JsonRawValue String raw) {}

    @JsonTypeInfo(use = JsonTypeInfo.Id.NAME, include = JsonTypeInfo.As.WRAPPER_OBJECT)
    interface Tagged {
        int getSize();
    }

    record Box(int size) implements Tagged {
        @Override
        public int getSize() {
            return size;
        }
    }

    @Test
    void whatShapesAnObjectTakesNothingFromARow() throws IOException {
        checkCsv(Sparse.class, new Sparse(), new Sparse(), "count,note\n5,\"\"\n");
        checkCsv(Sparse.class, new Renamed(), new Sparse(), "count,note\n5,\"\"\n");
        checkCsv(Point.class, new Point(1, true, "[]"), new Point(1, true, "[]"), "x,seen,raw\n1,1,[]\n");
        checkCsv(Box.class, new Box(2), new Box(2), "size\n2\n");
        assertThatThrownBy(() -> CsvEncoder.forPojo(Tagged.class)).hasMessageContaining("has subtypes");
    }

    public static final class Holder {
        public Row row;
    }

    @Test
    void aFieldMayHaveAStatedType() throws IOException {
        var type = Types.POJO(Holder.class, Map.of("row", Types.ROW_NAMED(new String[] {"n"}, Types.LONG)));
        Holder holder = Reading.of(JsonReaderFormat.forType(type), "{\"row\":{\"n\":1}}")
                .clean()
                .get(0);

        assertThat(holder.row.getField(0)).isEqualTo(1L);
        holder.row = Row.of(2L);
        assertThat(Reading.written(JsonEncoder.forType(type), List.of(holder))).isEqualTo("{\"row\":{\"n\":2}}\n");
    }

    @JsonIdentityInfo(generator = ObjectIdGenerators.IntSequenceGenerator.class)
    public static final class Node {
        public Node next;
    }

    @Test
    void anIdHoldsWithinItsRecord() throws IOException {
        assertThat(Reading.of(JsonReaderFormat.forPojo(Node.class), "{\"@id\":1,\"next\":1}\n".repeat(2))
                        .clean())
                .hasSize(2)
                .allMatch(node -> node.next == node);
    }

    public record Count(int count) {}

    @Test
    void aUsersMapperReadsEachObjectOfAFile() throws IOException {
        var format = JsonReaderFormat.forPojo(Count.class, ObjectMapper::new);

        Reading<Count> reading = Reading.of(format, "[{\"count\":1},\n{\"other\":1},\n{}]");

        assertThat(reading.records()).containsExactly(new Count(1), new Count(0));
        assertThat(reading.letters()).singleElement().asString().contains("line 2", "other");
        assertThat(Reading.written(JsonEncoder.forPojo(Count.class, ObjectMapper::new), reading.records()))
                .isEqualTo("{\"count\":1}\n{\"count\":0}\n");
        assertThatThrownBy(() -> format.withFieldName("count", "n")).hasMessageContaining("mapper of its own");
        assertThatThrownBy(format::withDayFirst).hasMessageContaining("mapper of its own");
    }

    private static <T> void checkCsv(Class<T> type, T record, T back, String csv) throws IOException {
        assertThat(Reading.written(CsvEncoder.forPojo(type), List.of(record))).isEqualTo(csv);
        assertThat(Reading.of(CsvReaderFormat.forPojo(type), csv).clean())
                .usingRecursiveComparison()
                .isEqualTo(List.of(back));
    }

    private static <T> void check(Class<T> type, T record, T back, String csv, String quotedJson) throws IOException {
        String json = quotedJson.replace('\'', '"');

        checkCsv(type, record, back, csv);
        assertThat(Reading.written(JsonEncoder.forPojo(type), List.of(record))).isEqualTo(json);
        assertThat(Reading.of(JsonReaderFormat.forPojo(type), json).clean())
                .usingRecursiveComparison()
                .isEqualTo(List.of(back));
    }
}
