package dev.headrace.datastream;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headrace.datastream.functions.MapFunction;
import dev.headrace.datastream.rich.RichMapFunction;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

/** Which subtask, and which thread, each record reaches. */
class RoutingTest {
    record Hop(long value, int from, int to) {}

    private static final class Stamp extends RichMapFunction<Hop, Hop> {
        private static final long serialVersionUID = 1L;

        @Override
        public Hop map(Hop hop) {
            return new Hop(
                    hop.value(), hop.to(), getRuntimeContext().getTaskInfo().getIndexOfThisSubtask());
        }
    }

    private static final int COUNT = 600;

    private static List<Hop> route(int producers, int consumers, UnaryOperator<DataStream<Hop>> partitioning)
            throws Exception {
        DataStream<Hop> stamped = StreamExecutionEnvironment.createLocalEnvironment(producers)
                .fromSequence(0, COUNT - 1)
                .map(n -> new Hop(n, 0, 0))
                .map(new Stamp());
        return partitioning
                .apply(stamped)
                .map(new Stamp())
                .setParallelism(consumers)
                .executeAndCollect(COUNT * 10);
    }

    private static List<Hop> routeOnce(int producers, int consumers, UnaryOperator<DataStream<Hop>> partitioning)
            throws Exception {
        List<Hop> hops = route(producers, consumers, partitioning);
        assertThat(hops.stream().mapToLong(Hop::value).sorted().toArray())
                .isEqualTo(LongStream.range(0, COUNT).toArray());
        hops.stream()
                .collect(groupingBy(hop -> List.of(hop.from(), hop.to())))
                .values()
                .forEach(channel -> assertThat(channel).isSortedAccordingTo(Comparator.comparing(Hop::value)));
        return hops;
    }

    @Property(seed = "43")
    void eachPartitionerKeepsItsPromise(
            @ForAll @IntRange(min = 1, max = 4) int producers, @ForAll @IntRange(min = 1, max = 4) int consumers)
            throws Exception {
        assertThat(routeOnce(producers, producers, DataStream::forward)).allMatch(hop -> hop.from() == hop.to());
        assertThat(routeOnce(producers, consumers, DataStream::global)).allMatch(hop -> hop.to() == 0);
        assertThat(routeOnce(producers, consumers, DataStream::shuffle).stream()
                        .map(Hop::to)
                        .distinct())
                .hasSize(consumers);
        assertThat(routeOnce(
                        producers,
                        consumers,
                        stream -> stream.partitionCustom((key, count) -> (int) (key / 7 % count), Hop::value)))
                .allMatch(hop -> hop.to() == hop.value() / 7 % consumers);
        assertThat(routeOnce(producers, consumers, stream -> stream.keyBy(hop -> hop.value() % 50)).stream()
                        .collect(groupingBy(hop -> hop.value() % 50, mapping(Hop::to, toSet())))
                        .values())
                .allMatch(owners -> owners.size() == 1);
        assertThat(routeOnce(producers, consumers, DataStream::rebalance).stream()
                        .collect(groupingBy(Hop::to, counting()))
                        .values())
                .hasSize(consumers)
                .allMatch(count -> Math.abs(count - COUNT / consumers) <= producers);

        List<Hop> rescaled = routeOnce(producers, consumers, DataStream::rescale);
        assertThat(rescaled.stream().map(hop -> List.of(hop.from(), hop.to())).distinct())
                .hasSize(Math.max(producers, consumers));
        assertThat(rescaled.stream().map(Hop::to).distinct()).hasSize(consumers);

        List<Hop> broadcast = route(producers, consumers, DataStream::broadcast);
        assertThat(broadcast).hasSize(COUNT * consumers).doesNotHaveDuplicates();
    }

    @Test
    void aCollectedBroadcastHasEachRecordOnce() throws Exception {
        assertThat(StreamExecutionEnvironment.createLocalEnvironment(3)
                        .fromSequence(1, 4)
                        .broadcast()
                        .executeAndCollect(20))
                .containsExactlyInAnyOrder(1L, 2L, 3L, 4L);
    }

    @Test
    void impossibleRoutesAreNamed() {
        assertThatThrownBy(() -> route(2, 3, DataStream::forward)).hasMessageContaining("rescale() or rebalance()");
        assertThatThrownBy(() -> route(2, 3, stream -> stream.partitionCustom((key, count) -> -1, Hop::value)))
                .hasMessageContaining("chose subtask -1");
    }

    @Test
    void aUnionKeepsEachInputsPartitioningAndMayRepeatAStream() throws Exception {
        assertThat(route(2, 3, stream -> stream.global().union(stream.broadcast(), stream.global())).stream()
                        .collect(groupingBy(Hop::to, counting())))
                .isEqualTo(Map.of(0, 3L * COUNT, 1, (long) COUNT, 2, (long) COUNT));
        assertThatThrownBy(() -> route(
                        1,
                        1,
                        stream -> stream.union(StreamExecutionEnvironment.createLocalEnvironment()
                                .fromData(new Hop(0, 0, 0)))))
                .hasMessageContaining("different environments");
    }

    /** A letter for the thread of each of three maps, the second of which is set up as given. */
    private static String threads(UnaryOperator<SingleOutputStreamOperator<String>> middle) throws Exception {
        MapFunction<String, String> note = seen -> seen + Thread.currentThread().getName() + "\n";
        DataStream<String> first = StreamExecutionEnvironment.createLocalEnvironment(1)
                .fromData("")
                .map(note)
                .name("first")
                .uid("first");
        List<String> names = middle.apply(first.map(note).name("second"))
                .map(note)
                .name("third")
                .executeAndCollect(1)
                .get(0)
                .lines()
                .toList();
        List<String> distinct = names.stream().distinct().toList();
        return names.stream()
                .map(name -> Character.toString('a' + distinct.indexOf(name)))
                .collect(Collectors.joining());
    }

    @Test
    void chainsAreCutWhereAsked() throws Exception {
        assertThat(threads(map -> map)).isEqualTo("aaa");
        assertThat(threads(SingleOutputStreamOperator::startNewChain)).isEqualTo("abb");
        assertThat(threads(SingleOutputStreamOperator::disableChaining)).isEqualTo("abc");
        assertThat(threads(map -> map.slotSharingGroup("heavy"))).isEqualTo("abb");
        assertThat(threads(map -> map.slotSharingGroup("default"))).isEqualTo("aaa");
        assertThat(threads(map -> {
                    map.getExecutionEnvironment().disableOperatorChaining();
                    return map;
                }))
                .isEqualTo("abc");
    }

    @Test
    void aUidMayBeUsedOnce() {
        assertThatThrownBy(() -> threads(map -> map.uid("first")))
                .hasMessageContainingAll("\"second\"", "uid \"first\"");
    }
}
