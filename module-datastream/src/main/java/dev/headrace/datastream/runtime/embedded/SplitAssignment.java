package dev.headrace.datastream.runtime.embedded;

import dev.headrace.datastream.connector.Source;
import dev.headrace.datastream.job.JobExecutionException;
import dev.headrace.datastream.runtime.graph.ExecutionGraph;
import dev.headrace.datastream.runtime.graph.StreamNode;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Lists the splits of each source once, and deals them to its subtasks in turn. */
final class SplitAssignment {
    private final Map<Integer, List<? extends Serializable>> splitsBySource = new HashMap<>();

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

    private static List<? extends Serializable> list(StreamNode operator) {
        try {
            Source<?, ?> source = operator.newSource();
            return source == null ? List.of() : source.listSplits(operator.parallelism());
        } catch (IOException | RuntimeException e) {
            throw new JobExecutionException("Operator \"" + operator.name() + "\" cannot start: " + e, e);
        }
    }
}
