package dev.headrace.datastream.runtime.storage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headrace.datastream.spi.graph.OperatorOutline;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OperatorMatchingTest {
    /** A name, a class after a colon, a uid after a hash, and the producer after an at sign if it is not the one before. */
    private static final Pattern OPERATOR = Pattern.compile("(\\w+)(?::(\\w+))?(?:#(\\w+))?(?:@(\\d))?");

    /** Each stored operator's place in the edited job: a position, - if it is unclaimed, or ? if it is ambiguous. */
    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            a map is inserted         | in win out               | in map win out              | 0 2 3
            between twins in a row    | in win win out           | in win map win out          | 0 1 3 4
            twins side by side, as is | in win out win@0 out     | in win out win@0 out        | 0 1 2 3 4
            the same, given uids      | in win out win@0 out     | in win#a out win#b@0 out    | 0 1 2 3 4
            the same, a source's class| in:A#s win win@0         | in:B#s win win@0            | 0 1 2
            the same, edited          | in win out win@0 out     | in map win out win@1 out    | 0 ? ? ? ?
            told apart by their sinks | in win db win@0 log      | in map win log win@1 db     | 0 4 5 2 3
            told apart by the sources | inA win out inB win out  | inB win out inA map win out | 3 5 6 0 1 2
            a third twin in the row   | in win win out           | in win win win out          | 0 ? ? 4
            one twin is removed       | in win win out           | in win out                  | 0 ? ? 2
            a twin on a new branch    | in win db                | in win log win@0 db         | 0 3 4
            classes change places     | in run:A run:B out       | in run:B run:A out          | 0 2 1 3
            an operator is named      | in run:A out             | in map counter:A out        | 0 2 3
            a class is renamed        | in run:A out             | in map run:B out            | 0 2 3
            two classes are renamed   | in run:A run:B out       | in run:C run:D out          | 0 - - 3
            a lambda takes the place  | in map:Counter out       | in map out                  | 0 - 2
            uids decide               | in win#a win#b out       | in run:X#b win#a out        | 0 2 1 3
            a uid is changed          | in win#a out             | in win#b out                | 0 - 2
            """)
    void operatorsAreFoundOrLeftButNeverGuessed(String edit, String before, String after, String expected) {
        List<OperatorOutline> stored = parse(before);
        OperatorMatching matching = new OperatorMatching(stored, parse(after));
        List<String> places = new ArrayList<>();
        for (int node = 0; node < stored.size(); node++) {
            int place = matching.currentOf(node);
            places.add(place >= 0 ? "" + place : matching.candidatesFor(node).isEmpty() ? "-" : "?");
        }
        assertThat(String.join(" ", places)).as(edit).isEqualTo(expected);
    }

    private static List<OperatorOutline> parse(String job) {
        List<OperatorOutline> outlines = new ArrayList<>();
        for (Matcher found = OPERATOR.matcher(job); found.find(); ) {
            int producer = found.group(4) == null ? outlines.size() - 1 : Integer.parseInt(found.group(4));
            boolean named = found.group(2) != null;
            outlines.add(new OperatorOutline(
                    found.group(3),
                    found.group(1),
                    named ? found.group(2) : "",
                    named ? "RichFunction" : "Function",
                    "Long > Long",
                    found.group(1).startsWith("in")
                            ? List.of()
                            : List.of(new OperatorOutline.Input(producer, null, false))));
        }
        return outlines;
    }
}
