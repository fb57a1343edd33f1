package dev.headrace.datastream.spi.backend.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headrace.datastream.config.ExecutionConfig;
import dev.headrace.datastream.job.SuppressRestartsException;
import dev.headrace.datastream.runtime.chain.SubtaskInfo;
import dev.headrace.datastream.runtime.core.Specializer;
import dev.headrace.datastream.runtime.heap.HeapStateBackend;
import dev.headrace.datastream.spi.backend.BackendContext;
import dev.headrace.datastream.spi.graph.StreamNode;
import dev.headrace.datastream.spi.operator.SnapshotRequest;
import dev.headrace.datastream.spi.snapshot.OperatorSnapshot;
import dev.headrace.datastream.spi.snapshot.StateHeader;
import dev.headrace.datastream.spi.state.KeyedStates;
import dev.headrace.datastream.spi.state.StateShape;
import dev.headrace.datastream.state.StateDescriptor;
import dev.headrace.datastream.state.ValueStateDescriptor;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.Types;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class AssessmentTest {
    private static HeapStateBackend backend() {
        return new HeapStateBackend(new BackendContext(
                new ExecutionConfig(),
                null,
                new Specializer("assessment"),
                new SubtaskInfo(new StreamNode(0, "Count", 1, 128, null, null, false, null), 0, 0),
                128,
                null,
                AssessmentTest.class.getClassLoader(),
                null));
    }

    private static HeapStateBackend keeping(TypeInformation<?> keyType, StateDescriptor<?, ?> descriptor) {
        HeapStateBackend backend = backend();
        backend.keyedStates(keyType).getPartitionedState(descriptor);
        return backend;
    }

    private static StateHeader headerOf(HeapStateBackend backend) throws IOException {
        try (OperatorSnapshot snapshot = backend.snapshot(new SnapshotRequest(1, 0, true))) {
            return snapshot.keyed().get(0).header();
        }
    }

    @Test
    void saysWhatARestoreWouldDo() throws IOException {
        var count = new ValueStateDescriptor<>("count", Types.INT);
        StateHeader stored = headerOf(keeping(Types.INT, count));

        assertThat(Assessment.of(stored, keeping(Types.INT, count).formats()))
                .isEqualTo(new Assessment(Assessment.Verdict.SAME, ""));
        assertThat(Assessment.of(
                        stored,
                        keeping(Types.INT, new ValueStateDescriptor<>("count", Types.LONG))
                                .formats()))
                .isEqualTo(new Assessment(
                        Assessment.Verdict.MIGRATES,
                        "it was stored as value (Integer, by Integer), and is now value (Long, by Integer)."));
        assertThat(Assessment.of(stored, keeping(Types.LONG, count).formats()).verdict())
                .isEqualTo(Assessment.Verdict.MIGRATES);
        assertThat(Assessment.of(stored, keeping(Types.STRING, count).formats()).verdict())
                .isEqualTo(Assessment.Verdict.REFUSED);
        assertThat(Assessment.of(stored, backend().formats()).verdict()).isEqualTo(Assessment.Verdict.NOT_ASKED_FOR);
    }

    @Test
    void refusesATableThatTheOperatorNoLongerKeepsAndALaterFormat() throws IOException {
        HeapStateBackend before = backend();
        before.table("sums", Types.LONG, StateShape.of(Types.LONG));
        StateHeader stored = headerOf(before);
        assertThat(Assessment.of(stored, backend().formats()).reason()).contains("keeps no such state");

        stored.format()[0]++;
        assertThat(Assessment.of(stored, before.formats()).reason()).contains("has format 2", "upgrade");
    }

    @Test
    void namesAStateThatCannotBeStored() throws Exception {
        HeapStateBackend backend = backend();
        KeyedStates<Long> states = backend.keyedStates(Types.LONG);
        states.setKey(1L);
        states.getPartitionedState(new ValueStateDescriptor<>("action", Object.class))
                .update((Runnable) () -> {});
        assertThatThrownBy(() -> headerOf(backend))
                .isInstanceOf(SuppressRestartsException.class)
                .hasMessageContainingAll("Cannot store the state \"action\"", "lambda");
    }
}
