package dev.headrace.examples.sales;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SalesTest {
    @TempDir
    Path folder;

    @Test
    void csvAndJsonGiveTheSameTotals() throws Exception {
        String csv = """
                Sales;;\r
                Amount;Region;Day\r
                1.234,50;S\u00fcd;04.03.2026\r
                2;Nord;2026-03-05\r
                0,25;Su\u0308d;5 Mar 2026\r
                """;
        String json = """
                [{"region": "S\u00fcd", "day": "2026-03-04", "amount": 1234.75},
                 {"region": "Nord", "day": "2026-03-05", "amount": "2"}]""";

        assertThat(totals("sales.CSV", csv))
                .containsExactly("Nord\t2.00", "S\u00fcd\t1234.75")
                .isEqualTo(totals("sales.json", json));
    }

    @Test
    void theOptionThatAMessageNamesResolvesIt() throws Exception {
        String csv = "region,day,amount\nNorth,03/04/2026,1\n";

        assertThatThrownBy(() -> totals("a.csv", csv)).hasMessageContainingAll("line 2", "withDayFirst");
        assertThat(totals("a.csv", csv, "--withDayFirst")).containsExactly("North\t1.00");
    }

    @Test
    void aRowOfTotalsIsNotCounted() {
        assertThatThrownBy(() -> totals("a.csv", "region,day,amount\nNorth,2026-03-04,1\nTotal,,1\n"))
                .hasMessageContaining("line 3: the day is empty");
    }

    @Test
    void regionsThatLookAlikeArePointedOut() {
        List<Sales.Total> totals = Stream.of("NORTH.", "North", "South")
                .map(region -> new Sales.Total(region, BigDecimal.ONE))
                .toList();

        assertThat(Sales.doubts(totals)).singleElement().asString().contains("NORTH.", "North");
    }

    private List<String> totals(String name, String content, String... options) throws Exception {
        Path file = Files.writeString(folder.resolve(name), content);
        List<String> args = new ArrayList<>(List.of(options));
        args.add(file.toString());
        return Sales.totals(file, SalesOptions.parse(args).format());
    }
}
