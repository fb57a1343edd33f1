package dev.headrace.datastream.runtime.inspect;

import dev.headrace.datastream.config.StateRecoveryOptions;
import dev.headrace.datastream.connector.Source;
import dev.headrace.datastream.job.RestoreReport;
import dev.headrace.datastream.job.RestoreReport.Finding;
import dev.headrace.datastream.job.RestoreReport.Outcome;
import dev.headrace.datastream.runtime.chain.StateBackends;
import dev.headrace.datastream.runtime.storage.Manifest;
import dev.headrace.datastream.runtime.storage.Manifest.OperatorEntry;
import dev.headrace.datastream.runtime.storage.RestorePlan;
import dev.headrace.datastream.runtime.storage.StoredCheckpoint;
import dev.headrace.datastream.spi.backend.format.Assessment;
import dev.headrace.datastream.spi.graph.StreamGraph;
import dev.headrace.datastream.spi.graph.StreamNode;
import dev.headrace.datastream.spi.host.SplitLedger;
import dev.headrace.datastream.spi.snapshot.ListPart;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Judges a checkpoint's state against a job, by the rules of a real restore, but reads no record and commits nothing. */
public final class DryRun {
    private final StreamGraph graph;
    private final RestorePlan plan;
    private final List<Finding> findings = new ArrayList<>();

    private DryRun(StreamGraph graph, StoredCheckpoint checkpoint) {
        this.graph = graph;
        plan = new RestorePlan(checkpoint, graph);
    }

    public static RestoreReport of(StreamGraph graph, StoredCheckpoint checkpoint) throws IOException {
        checkpoint.verify();
        DryRun run = new DryRun(graph, checkpoint);
        for (StreamNode node : graph.nodes()) {
            OperatorEntry stored = run.plan.entryOf(node);
            if (stored != null && stored.hasState()) {
                run.judge(node, stored);
            }
        }
        run.plan.leftovers().forEach(run::judge);
        return new RestoreReport(run.findings);
    }

    private void judge(RestorePlan.Leftover leftover) {
        boolean dropped = leftover.candidates().isEmpty()
                && graph.config()
                        .getSettings()
                        .getOptional(StateRecoveryOptions.SAVEPOINT_IGNORE_UNCLAIMED_STATE)
                        .orElse(false);
        for (InspectedState piece : InspectedState.allOf(leftover.operator())) {
            findings.add(
                    dropped
                            ? new Finding(piece.state(), Outcome.DROPPED, "No operator claims it.")
                            : new Finding(piece.state(), Outcome.REFUSED, leftover.reason()));
        }
    }

    private void judge(StreamNode node, OperatorEntry stored) throws IOException {
        List<InspectedState> pieces = InspectedState.allOf(stored);
        String obstacle = Objects.requireNonNullElse(otherBackend(stored), otherInput(node));
        if (!obstacle.isEmpty() || pieces.stream().allMatch(InspectedState::isRuntimes)) {
            Outcome outcome = obstacle.isEmpty() ? Outcome.RESTORED : Outcome.REFUSED;
            pieces.forEach(piece -> findings.add(new Finding(piece.state(), outcome, obstacle)));
            return;
        }
        try (Workbench bench = new Workbench(graph, node)) {
            bench.openFunctions();
            for (InspectedState piece : pieces) {
                findings.add(
                        piece.isRuntimes()
                                ? new Finding(piece.state(), Outcome.RESTORED, "")
                                : findingOf(piece, Assessment.of(piece.header(), bench.stateFormats())));
            }
        }
    }

    private static Finding findingOf(InspectedState piece, Assessment assessment) {
        Outcome outcome = switch (assessment.verdict()) {
            case SAME -> Outcome.RESTORED;
            case MIGRATES -> Outcome.MIGRATED;
            case NOT_ASKED_FOR -> Outcome.KEPT;
            case REFUSED -> Outcome.REFUSED;
        };
        String reason = assessment.reason();
        return new Finding(
                piece.state(),
                outcome,
                reason.isEmpty() ? "" : Character.toUpperCase(reason.charAt(0)) + reason.substring(1));
    }

    private @Nullable String otherBackend(OperatorEntry stored) {
        String chosen = StateBackends.of(graph.config()).name();
        return stored.subtasks().stream()
                .map(Manifest.SubtaskEntry::files)
                .filter(files -> files != null && !files.backend().equals(chosen))
                .map(files -> "It is in files that only the back end \"" + files.backend()
                        + "\" reads. Set state.backend.type to that, or move with a savepoint.")
                .findFirst()
                .orElse(null);
    }

    /** Empty unless the operator is a source whose input has changed. */
    private String otherInput(StreamNode node) throws IOException {
        Source<?, ?> source = node.newSource();
        List<ListPart> lists = source == null ? List.of() : plan.listsOf(node);
        try {
            if (source != null && SplitLedger.isIn(lists)) {
                new SplitLedger<>(source, graph.config()).restore(lists, true);
            }
            return "";
        } catch (IOException | RuntimeException e) {
            return String.valueOf(e.getMessage());
        }
    }
}
