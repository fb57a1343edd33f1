package dev.headrace.datastream.runtime.embedded;

import dev.headrace.datastream.config.ExecutionConfig;
import dev.headrace.datastream.connector.Source;
import dev.headrace.datastream.job.JobExecutionException;
import dev.headrace.datastream.job.SuppressRestartsException;
import dev.headrace.datastream.runtime.graph.ExecutionGraph;
import dev.headrace.datastream.runtime.operators.source.SourceState;
import dev.headrace.datastream.runtime.storage.RestorePlan;
import dev.headrace.datastream.spi.graph.StreamGraph;
import dev.headrace.datastream.spi.graph.StreamNode;
import dev.headrace.datastream.spi.host.SplitLedger;
import dev.headrace.datastream.spi.snapshot.ListPart;
import dev.headrace.datastream.spi.support.Log;
import dev.headrace.datastream.spi.support.Throwables;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Lists the splits of each source once for all attempts of a job, and deals them to its subtasks in turn. What a
 * checkpoint has left of them reaches the subtasks as their own state instead.
 *
 * <p><b>Thread:</b> any.
 */
final class SplitAssignment {
    private final StreamGraph graph;
    // Guarded by this.
    private final Map<Integer, Splits<?>> bySource = new LinkedHashMap<>();

    SplitAssignment(StreamGraph graph) {
        this.graph = graph;
    }

    /** Called before each attempt. */
    synchronized void startFrom(@Nullable RestorePlan plan) {
        for (StreamNode node : graph.nodes()) {
            List<ListPart> stored = List.of();
            try {
                Splits<?> splits = bySource.get(node.id());
                Source<?, ?> source = splits == null ? node.newSource() : null;
                if (source != null) {
                    splits = new Splits<>(node, source, graph.config());
                }
                if (splits != null) {
                    stored = plan == null ? stored : listsOf(node, plan);
                    splits.startFrom(stored, source != null);
                    bySource.put(node.id(), splits);
                }
            } catch (IOException | RuntimeException e) {
                String message = plan == null || stored.isEmpty()
                        ? "Operator \"" + node.name() + "\" cannot start: " + Throwables.describe(e)
                        : "Operator \"%s\" cannot resume from %s: %s Put the input back as it was, or start afresh: remove the checkpoints, or give the job another name."
                                .formatted(node.name(), plan.checkpoint().path(), e.getMessage());
                throw new JobExecutionException(message, e);
            }
        }
    }

    /** None unless the checkpoint knows the source. */
    private static List<ListPart> listsOf(StreamNode source, RestorePlan plan) throws IOException {
        List<ListPart> lists = plan.listsOf(source);
        return SplitLedger.isIn(lists) ? lists : List.of();
    }

    synchronized List<? extends Serializable> of(ExecutionGraph.Subtask subtask) {
        Splits<?> splits = bySource.get(subtask.vertex().head().id());
        return splits == null ? List.of() : share(splits.fresh, 0, subtask);
    }

    /** The subtask's share of splits that come after {@code earlier} others. */
    static <S> List<S> share(List<S> splits, long earlier, ExecutionGraph.Subtask subtask) {
        int parallelism = subtask.vertex().parallelism();
        List<S> share = new ArrayList<>();
        for (int i = Math.floorMod(subtask.index() - earlier, parallelism); i < splits.size(); i += parallelism) {
            share.add(splits.get(i));
        }
        return share;
    }

    synchronized boolean hasEndlessInput() {
        return bySource.values().stream().anyMatch(splits -> SourceState.isEndless(splits.ledger.source()));
    }

    /** The sources that look for new splits while the job runs. */
    synchronized List<Splits<?>> discovering() {
        List<Splits<?>> found = new ArrayList<>();
        for (Splits<?> splits : bySource.values()) {
            if (splits.ledger.source().discoveryInterval() != null
                    && !graph.config().isBatch()) {
                found.add(splits);
            }
        }
        return found;
    }

    /** The ledgers by operator id. No split is dealt meanwhile, so they hold just those that precede the trigger. */
    synchronized Map<Integer, List<ListPart>> storeWhile(Runnable trigger) {
        Map<Integer, List<ListPart>> ledgers = new HashMap<>();
        for (Splits<?> splits : bySource.values()) {
            try {
                ledgers.put(splits.node.id(), splits.ledger.store());
            } catch (IOException | RuntimeException e) {
                throw new SuppressRestartsException(
                        "The splits of \"" + splits.node.name() + "\" cannot be stored: " + e, e);
            }
        }
        trigger.run();
        return ledgers;
    }

    synchronized void jobEnded(@Nullable Throwable failure) {
        for (Splits<?> splits : bySource.values()) {
            Source<?, ?> source = splits.ledger.source();
            try {
                source.onJobEnd(failure);
            } catch (RuntimeException | Error e) {
                Log.warn(source.getClass().getName() + " failed to clean up after the job: " + Throwables.describe(e));
            }
        }
        bySource.clear();
    }

    /** Those of one source. Guarded by the assignment. */
    static final class Splits<S extends Serializable> {
        final StreamNode node;
        final SplitLedger<S> ledger;
        // What an attempt deals out as it starts: the first listing, until a checkpoint has taken that over.
        private List<S> fresh = List.of();

        private Splits(StreamNode node, Source<?, S> source, ExecutionConfig config) {
            this.node = node;
            ledger = new SplitLedger<>(source, config);
        }

        private void startFrom(List<ListPart> stored, boolean firstAttempt) throws IOException {
            if (!stored.isEmpty()) {
                ledger.restore(stored, firstAttempt);
                fresh = List.of();
            } else if (firstAttempt) {
                fresh = ledger.list(node.parallelism());
            } else {
                ledger.reset(fresh, node.parallelism());
            }
        }
    }
}
