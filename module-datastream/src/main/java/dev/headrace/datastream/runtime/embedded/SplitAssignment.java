package dev.headrace.datastream.runtime.embedded;

import dev.headrace.datastream.connector.Source;
import dev.headrace.datastream.job.JobExecutionException;
import dev.headrace.datastream.runtime.core.Log;
import dev.headrace.datastream.runtime.graph.ExecutionGraph;
import dev.headrace.datastream.runtime.graph.StreamNode;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Lists the splits of each source once, and deals them to its subtasks in turn. */
final class SplitAssignment {
    private final Map<Integer, List<? extends Serializable>> splitsBySource = new HashMap<>();
    private final List<Source<?, ?>> listed = new ArrayList<>();

    /** If a source cannot list its splits, the job ends here, for the other sources too. */
    List<? extends Serializable> of(ExecutionGraph.Subtask subtask) {
        StreamNode head = subtask.vertex().head();
        List<? extends Serializable> all = splitsBySource.get(head.id());
        if (all == null) {
            all = list(head);
            splitsBySource.put(head.id(), all);
        }
        List<Serializable> share = new ArrayList<>();
        for (int i = subtask.index(); i < all.size(); i += head.parallelism()) {
            share.add(all.get(i));
        }
        return share;
    }

    private List<? extends Serializable> list(StreamNode operator) {
        try {
            Source<?, ?> source = operator.newSource();
            if (source == null) {
                return List.of();
            }
            List<? extends Serializable> splits = source.listSplits(operator.parallelism());
            listed.add(source);
            return splits;
        } catch (IOException | RuntimeException e) {
            JobExecutionException failure =
                    new JobExecutionException("Operator \"" + operator.name() + "\" cannot start: " + e, e);
            jobEnded(failure);
            throw failure;
        }
    }

    synchronized void jobEnded(@Nullable Throwable failure) {
        for (Source<?, ?> source : listed) {
            try {
                source.onJobEnd(failure);
            } catch (RuntimeException | Error e) {
                Log.warn(source.getClass().getName() + " failed to clean up after the job: " + e);
            }
        }
        listed.clear();
    }
}
