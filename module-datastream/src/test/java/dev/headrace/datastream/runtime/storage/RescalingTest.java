package dev.headrace.datastream.runtime.storage;

import static dev.headrace.datastream.spi.snapshot.ListPart.Distribution.BROADCAST;
import static dev.headrace.datastream.spi.snapshot.ListPart.Distribution.SPLIT;
import static dev.headrace.datastream.spi.snapshot.ListPart.Distribution.UNION;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headrace.datastream.spi.graph.StreamGraph;
import dev.headrace.datastream.spi.operator.SnapshotRequest;
import dev.headrace.datastream.spi.snapshot.OperatorSnapshot;
import dev.headrace.datastream.spi.snapshot.RestoredState;
import dev.headrace.datastream.spi.snapshot.StoredKeyedPart;
import dev.headrace.datastream.spi.state.KeyGroups;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;

class RescalingTest {
    private static final int GROUPS = 16;
    private static final int GROUP_BYTES = 150_000;

    @Property(tries = 40, seed = "6")
    void everyElementAndKeyGroupReachesTheRightSubtasks(
            @ForAll @Size(min = 1, max = 5) List<@IntRange(max = 6) Integer> lengths,
            @ForAll @IntRange(min = 1, max = 9) int parallelism)
            throws IOException {
        List<List<String>> lists = IntStream.range(0, lengths.size())
                .mapToObj(writer -> IntStream.range(0, lengths.get(writer))
                        .mapToObj(index -> writer + "." + index)
                        .toList())
                .toList();
        List<String> all = lists.stream().flatMap(List::stream).toList();
        StreamGraph after = Samples.graph(parallelism, GROUPS);
        try (CheckpointStore store =
                CheckpointStore.open("job", null, 1, Path.of(System.getProperty("java.io.tmpdir")))) {
            RestorePlan plan = RestorePlan.of(write(store, lists), after, false);
            List<String> dealt = new ArrayList<>();
            for (int subtask = 0; subtask < parallelism; subtask++) {
                RestoredState state = plan.stateOf(after.nodes().get(0), subtask);
                List<String> share = Samples.texts(state.lists(), "split");
                if (parallelism == lists.size()) {
                    assertThat(share).isEqualTo(lists.get(subtask));
                } else {
                    assertThat(share.size()).isBetween(all.size() / parallelism, all.size() / parallelism + 1);
                }
                dealt.addAll(share);
                assertThat(Samples.texts(state.lists(), "union")).isEqualTo(all);
                assertThat(Samples.texts(state.lists(), "broadcast")).containsExactly("a", "b");
                assertThat(groupsIn(state)).containsExactly(groupsOf(subtask, parallelism));
            }
            assertThat(dealt).isEqualTo(all);
        }
    }

    private static StoredCheckpoint write(CheckpointStore store, List<List<String>> lists) throws IOException {
        StreamGraph graph = Samples.graph(lists.size(), GROUPS);
        PendingCheckpoint pending = store.begin(graph, new SnapshotRequest(1, 0, true), null);
        for (int subtask = 0; subtask < lists.size(); subtask++) {
            pending.write(
                    graph.nodes().get(0),
                    subtask,
                    new OperatorSnapshot(
                            List.of(
                                    Samples.list("split", SPLIT, lists.get(subtask)),
                                    Samples.list("union", UNION, lists.get(subtask)),
                                    Samples.list("broadcast", BROADCAST, List.of("a", "b"))),
                            List.of(Samples.keyed(groupsOf(subtask, lists.size()), 0, GROUP_BYTES)),
                            null,
                            () -> {}));
        }
        return StoredCheckpoint.read(pending.publish().path());
    }

    private static int[] groupsOf(int subtask, int parallelism) {
        return IntStream.range(0, GROUPS)
                .filter(group -> KeyGroups.ownerOf(group, GROUPS, parallelism) == subtask)
                .toArray();
    }

    private static int[] groupsIn(RestoredState state) throws IOException {
        IntStream.Builder groups = IntStream.builder();
        for (StoredKeyedPart part : state.keyed()) {
            part.read((group, entries, bytes) -> {
                groups.add(group);
                assertThat(bytes.readAllBytes()).isEqualTo(Samples.bytes(group, GROUP_BYTES));
            });
        }
        return groups.build().toArray();
    }
}
