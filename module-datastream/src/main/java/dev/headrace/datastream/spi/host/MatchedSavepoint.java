package dev.headrace.datastream.spi.host;

import dev.headrace.datastream.config.StateRecoveryOptions;
import dev.headrace.datastream.runtime.storage.RestorePlan;
import dev.headrace.datastream.runtime.storage.StoredCheckpoint;
import dev.headrace.datastream.spi.graph.StreamGraph;
import dev.headrace.datastream.spi.graph.StreamNode;
import dev.headrace.datastream.spi.snapshot.RestoredState;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A savepoint of an embedded run, whose operators have been matched with a job's. It travels to the subtasks, each of which
 * reads its share from the folder.
 *
 * @param storedByOperator for each of the job's operators that is in the savepoint, its position there
 */
public record MatchedSavepoint(String folder, long id, Map<Integer, Integer> storedByOperator) implements Serializable {
    /** Refuses a savepoint that is damaged, or whose state would be lost unasked. */
    public static MatchedSavepoint of(Path path, StreamGraph graph) throws IOException {
        StoredCheckpoint savepoint = StoredCheckpoint.read(path);
        boolean dropUnclaimed = graph.config()
                .getSettings()
                .getOptional(StateRecoveryOptions.SAVEPOINT_IGNORE_UNCLAIMED_STATE)
                .orElse(false);
        RestorePlan plan = RestorePlan.of(savepoint, graph, dropUnclaimed);
        Map<Integer, Integer> positions = new HashMap<>();
        for (StreamNode node : graph.nodes()) {
            plan.positionOf(node).ifPresent(position -> positions.put(node.id(), position));
        }
        return new MatchedSavepoint(savepoint.path().toString(), savepoint.id(), positions);
    }

    /** Null for an operator that is new. */
    public @Nullable RestoredState stateOf(StreamNode node, int subtask) throws IOException {
        Integer position = storedByOperator.get(node.id());
        if (position == null) {
            return null;
        }
        Path path = Path.of(folder);
        if (!Files.isDirectory(path)) {
            throw new IOException("This machine has no " + folder
                    + ". A savepoint that was taken embedded must be at the same path on every TaskManager.");
        }
        return RestorePlan.stateOf(StoredCheckpoint.read(path), position, node, subtask);
    }
}
