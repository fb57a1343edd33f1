package dev.headrace.flink.task;

import dev.headrace.datastream.spi.graph.JobVertex;
import dev.headrace.datastream.spi.graph.StreamNode;
import dev.headrace.datastream.spi.host.MatchedSavepoint;
import dev.headrace.datastream.spi.snapshot.RestoredState;
import dev.headrace.flink.state.StateKeeper;
import java.io.IOException;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** What a subtask starts from: a snapshot of Flink's, or else an embedded savepoint, or else nothing. */
final class Start {
    private final List<Integer> operators;
    private final List<StateKeeper> keepers;
    private final int subtask;
    private final @Nullable MatchedSavepoint savepoint;
    private final OptionalLong checkpoint;
    private final long idOffset;

    Start(JobVertex vertex, List<StateKeeper> keepers, @Nullable MatchedSavepoint embedded, int subtask) {
        this.keepers = keepers;
        this.subtask = subtask;
        operators = vertex.operators().stream().map(StreamNode::id).toList();
        RestoredState any = keepers.isEmpty() ? null : keepers.get(0).restored();
        long stored = keepers.stream().mapToLong(StateKeeper::idOffset).max().orElse(0);
        idOffset = Math.max(stored, embedded == null ? 0 : embedded.id());
        savepoint = any == null && !keepers.isEmpty() ? embedded : null;
        if (any != null) {
            checkpoint = OptionalLong.of(any.checkpointId() + idOffset);
        } else {
            checkpoint = savepoint == null ? OptionalLong.empty() : OptionalLong.of(savepoint.id());
        }
    }

    OptionalLong checkpoint() {
        return checkpoint;
    }

    /** See {@link StateKeeper#idOffset}. */
    long idOffset() {
        return idOffset;
    }

    @Nullable
    RestoredState stateOf(StreamNode node) throws IOException {
        if (savepoint != null) {
            return savepoint.stateOf(node, subtask);
        }
        RestoredState kept = keepers.isEmpty()
                ? null
                : keepers.get(operators.indexOf(node.id())).restored();
        return kept == null
                ? null
                : new RestoredState(checkpoint.orElseThrow(), kept.lists(), kept.keyed(), kept.files());
    }
}
