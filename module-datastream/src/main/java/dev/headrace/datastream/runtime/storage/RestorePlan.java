package dev.headrace.datastream.runtime.storage;

import dev.headrace.datastream.job.InvalidProgramException;
import dev.headrace.datastream.runtime.storage.Manifest.OperatorEntry;
import dev.headrace.datastream.spi.graph.OperatorOutline;
import dev.headrace.datastream.spi.graph.StreamGraph;
import dev.headrace.datastream.spi.graph.StreamNode;
import dev.headrace.datastream.spi.snapshot.ListPart;
import dev.headrace.datastream.spi.snapshot.RestoredState;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Which of a checkpoint's state goes to which operator of a job.
 *
 * <p><b>Thread:</b> any.
 */
public final class RestorePlan {
    private final StoredCheckpoint checkpoint;
    private final List<OperatorEntry> stored;
    private final List<OperatorOutline> current;
    private final OperatorMatching matching;

    /**
     * State that the job has no operator for.
     *
     * @param candidates the job's operators that it might belong to; if there are any, it cannot be dropped either
     */
    public record Leftover(OperatorEntry operator, List<OperatorOutline> candidates) {
        public String reason() {
            if (candidates.isEmpty()) {
                return ("No operator of the job claims the state of %s. Put the operator back, give its successor its"
                                + " uid, or set execution.state-recovery.ignore-unclaimed-state to drop the state.")
                        .formatted(operator.outline());
            }
            return ("The state of %s cannot be placed: operators like it have no uid, and nothing tells which of them is"
                            + " which (the job now has %s). Give each a uid in the job as it was, restore that, and"
                            + " make the edit from a checkpoint or savepoint taken afterwards.")
                    .formatted(
                            operator.outline(),
                            candidates.stream().map(OperatorOutline::toString).collect(Collectors.joining(" and ")));
        }
    }

    /** Reads no state and refuses nothing, as a dry run needs it. */
    public RestorePlan(StoredCheckpoint checkpoint, StreamGraph graph) {
        this.checkpoint = checkpoint;
        stored = checkpoint.manifest().operators();
        current = OperatorOutline.allOf(graph);
        matching =
                new OperatorMatching(stored.stream().map(OperatorEntry::outline).toList(), current);
    }

    /** A plan that loses no state unasked, from a checkpoint whose checksums match. */
    public static RestorePlan of(StoredCheckpoint checkpoint, StreamGraph graph, boolean dropUnclaimed)
            throws IOException {
        RestorePlan plan = new RestorePlan(checkpoint, graph);
        String refusals = plan.leftovers().stream()
                .filter(leftover -> !dropUnclaimed || !leftover.candidates().isEmpty())
                .map(Leftover::reason)
                .distinct()
                .collect(Collectors.joining(" "));
        if (!refusals.isEmpty()) {
            throw new InvalidProgramException("The job cannot start from " + checkpoint.path() + ". " + refusals);
        }
        checkpoint.verify();
        return plan;
    }

    public StoredCheckpoint checkpoint() {
        return checkpoint;
    }

    public List<Leftover> leftovers() {
        List<Leftover> leftovers = new ArrayList<>();
        for (int node = 0; node < stored.size(); node++) {
            if (matching.currentOf(node) == OperatorMatching.NONE
                    && stored.get(node).hasState()) {
                leftovers.add(new Leftover(
                        stored.get(node),
                        matching.candidatesFor(node).stream().map(current::get).toList()));
            }
        }
        return leftovers;
    }

    /** Null for an operator that is new. */
    public @Nullable OperatorEntry entryOf(StreamNode node) {
        int position = matching.storedOf(node.id());
        return position == OperatorMatching.NONE ? null : stored.get(position);
    }

    /** The lists that the operator's subtasks get, all together. */
    public List<ListPart> listsOf(StreamNode node) throws IOException {
        List<ListPart> lists = new ArrayList<>();
        for (int subtask = 0; subtask < node.parallelism(); subtask++) {
            RestoredState state = stateOf(node, subtask);
            if (state != null) {
                lists.addAll(state.lists());
            }
        }
        return lists;
    }

    /** Null for an operator that is new. */
    public @Nullable RestoredState stateOf(StreamNode node, int subtask) throws IOException {
        OptionalInt position = positionOf(node);
        return position.isEmpty() ? null : stateOf(checkpoint, position.getAsInt(), node, subtask);
    }

    /** The operator's position in the checkpoint, for a subtask in another JVM. Empty for an operator that is new. */
    public OptionalInt positionOf(StreamNode node) {
        int position = matching.storedOf(node.id());
        return position == OperatorMatching.NONE ? OptionalInt.empty() : OptionalInt.of(position);
    }

    /** What {@link #stateOf(StreamNode, int)} gives, from the operator's {@link #positionOf}. */
    public static RestoredState stateOf(StoredCheckpoint checkpoint, int position, StreamNode node, int subtask)
            throws IOException {
        OperatorEntry entry = checkpoint.manifest().operators().get(position);
        return new Share(checkpoint, entry, subtask, node.parallelism(), node.keyGroups()).read();
    }
}
