package dev.headrace.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.headrace.datastream.connector.DeadLetter;
import dev.headrace.files.sink.JsonEncoder;
import dev.headrace.types.InvalidTypesException;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JsonTest {
    record Item(String itemName, int count) {}

    record Tree(Optional<String> label, List<Tree> children) {}

    static final class Containers {
        Map<Integer, Set<String>> groups = Map.of();
        double[] weights = {};
        Item[] items = {};
    }

    record Trade(long t, String id) {}

    @SuppressWarnings("ArrayRecordComponent")
    record Numbers(int[] all, Map<String, Integer> named) {}

    interface Untagged {}

    record Undeclared(Untagged anything) {}

    private static final JsonReaderFormat<Item> ITEMS = JsonReaderFormat.forPojo(Item.class);
    private static final JsonReaderFormat<Tree> TREES = JsonReaderFormat.forPojo(Tree.class);

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'itemName':'}\\\\','count':1}\n{'itemName':'b','count':2}",
                "\uFEFF{'itemName':'}\\\\','count':1}\r\n\r\n{'count':2,'itemName':'b'}\r\n",
                "{\n  'itemName': '}\\\\',\n  'count': 1\n}{\n  'itemName': 'b',\n  'count': 2\n}\n",
                "[{'itemName':'}\\\\','count':1},{'itemName':'b','count':2}]",
                "// export\n[ /* { */\n  {'Item Name':'}\\\\', // '\n 'COUNT':'1',},{'itemName':'b','count':2},\n]",
                "{'itemName':'}\\\\','count':1} {'more':[{'a':'\\'{'}],'item_name':'b','count':2.000}"
            })
    void everyLayoutGivesTheSameRecords(String content) throws IOException {
        assertThat(Reading.of(ITEMS, json(content)).clean()).containsExactly(new Item("}\\", 1), new Item("b", 2));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'itemName':'x",
                "{'itemName':'x'",
                "{'itemName':",
                "{'itemName':['x',",
                "{'itemName' 'x'}",
                "{'itemName':'x','count':1.5}",
                "{'itemName':'x','count':null}",
                "{'itemName':{},'count':1}",
                "{'itemName':'x','count':1,'count':2}",
                "{'itemName':'x','COUNT':1,'Count':2}",
                "{'itemName':'x','Count':{'a':[1]}}",
                "{'itemName':'x'}",
                "{\n  'more': [\n    {'itemName':'inner','count':9}\n  'count': 'open\n}",
                "42",
                "ERROR: disk full"
            })
    void oneBadValueCostsNoGoodOne(String bad) throws IOException {
        String good = "{'itemName':'a','count':1}\n";

        Reading<Item> reading = Reading.of(ITEMS, json(good + bad + "\n" + good + good));

        assertThat(reading.records()).containsExactly(new Item("a", 1), new Item("a", 1), new Item("a", 1));
        assertThat(reading.letters()).extracting(DeadLetter::text).containsExactly(json(bad));
        assertThat(reading.letters().get(0).position()).startsWith("line 2");
    }

    @Test
    void anArrayMayHoldBadElementsButMustBeClosed() throws IOException {
        Reading<Item> reading = Reading.of(ITEMS, json("[null,{'itemName':'a','count':1},\n"));

        assertThat(reading.records()).containsExactly(new Item("a", 1));
        assertThat(reading.letters())
                .extracting(DeadLetter::position, DeadLetter::cause)
                .containsExactly(
                        tuple("line 1", "\"null\" is not a JSON object."),
                        tuple("line 2", "the array of records is not closed, so the file may be cut short."));
    }

    @Test
    void aFaultIsPlacedByItsKeyOrColumn() throws IOException {
        assertThat(Reading.of(TREES, json("{'children':[{'children':[]},{'children':7}]}\n{'children':[}}"))
                        .letters())
                .extracting(DeadLetter::position)
                .containsExactly("line 1, key \"children[1].children\"", "line 2, column 14 of the object");
    }

    @Test
    void aMissingKeyIsNullOnlyOnRequest() throws IOException {
        assertThat(Reading.of(ITEMS, json("{'count':1}")).letters().get(0).cause())
                .contains("itemName", "withMissingKeysAsNull");
        assertThat(Reading.of(ITEMS.withMissingKeysAsNull(), json("{'count':1}"))
                        .clean())
                .containsExactly(new Item(null, 1));
    }

    @Test
    void deepNestingIsRefused() throws IOException {
        String deep = json("{'children':[").repeat(50_000) + "]}".repeat(50_000);

        assertThat(Reading.of(TREES, deep).letters().get(0).cause()).contains("nesting depth");
    }

    @ParameterizedTest
    @ValueSource(strings = {"{'count':", "{ /*"})
    void linesThatAreAllCutShortAreOneLetterEach(String line) throws IOException {
        assertThat(Reading.of(ITEMS, json(line + "\n").repeat(600)).letters()).hasSize(600);
    }

    @Test
    void anExactNameOutranksOtherSpellingsWhereverItStands() throws IOException {
        var format = JsonReaderFormat.forPojo(Trade.class);
        String file = json("{'t':1,'T':2,'id':'a','_id':'b'}\n{'T':'x','_id':{'$oid':['b']},'ID':0,'t':1,'id':'a'}");

        assertThat(Reading.of(format, file).clean()).containsExactly(new Trade(1, "a"), new Trade(1, "a"));
        assertThat(Reading.of(format.withFieldName("t", "T").withFieldName("id", "t"), json("{'t':1,'T':2}"))
                        .clean())
                .containsExactly(new Trade(2, "1"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"{'all':[1.5],'named':{}}", "{'all':[null],'named':{}}", "{'all':[],'named':{'a':1,'a':2}}"})
    void noValueIsRoundedOrOverwritten(String bad) throws IOException {
        assertThat(Reading.of(JsonReaderFormat.forPojo(Numbers.class), json(bad))
                        .letters())
                .hasSize(1);
    }

    @Test
    void aTypeThatJacksonCannotMakeIsNoFaultOfARecord() {
        assertThatThrownBy(() -> Reading.of(JsonReaderFormat.forPojo(Undeclared.class), json("{'anything':{}}")))
                .isInstanceOf(InvalidTypesException.class)
                .hasMessageContaining("Untagged");
    }

    @Property(seed = "1", tries = 100)
    void containersReadBack(@ForAll Map<Integer, Set<String>> groups, @ForAll double[] weights, @ForAll char anyChar)
            throws IOException {
        Containers value = new Containers();
        value.groups = groups;
        value.weights = weights;
        value.items = new Item[] {new Item("\ud800" + anyChar + "\udc00\ud83d\ude00", 1), null};
        String file = Reading.written(JsonEncoder.forPojo(Containers.class), List.of(value));

        Containers back = Reading.of(JsonReaderFormat.forPojo(Containers.class), file)
                .clean()
                .get(0);

        assertThat(back.groups).isEqualTo(value.groups);
        assertThat(back.weights).isEqualTo(value.weights);
        assertThat(back.items).isEqualTo(value.items);
    }

    private static String json(String withApostrophes) {
        return withApostrophes.replace('\'', '"');
    }
}
