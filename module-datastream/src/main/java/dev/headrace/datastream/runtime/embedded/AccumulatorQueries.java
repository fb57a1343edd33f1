package dev.headrace.datastream.runtime.embedded;

import dev.headrace.datastream.accumulators.Accumulator;
import dev.headrace.datastream.runtime.chain.JobReport;
import dev.headrace.datastream.runtime.task.TaskMailbox;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Lets any thread read a task's accumulators: on the task's thread while it runs, and directly once it has ended. */
final class AccumulatorQueries {
    private final Queue<Runnable> queries = new ConcurrentLinkedQueue<>();
    private volatile List<Map<String, Accumulator<?, ?>>> byOperator = List.of();
    private volatile boolean ended;

    void watch(List<Map<String, Accumulator<?, ?>>> accumulators) {
        byOperator = accumulators;
    }

    CompletableFuture<Void> addTo(JobReport report, TaskMailbox mailbox) {
        CompletableFuture<Void> added =
                CompletableFuture.runAsync(() -> byOperator.forEach(report::mergeAll), queries::add);
        if (ended) {
            answer();
        } else {
            mailbox.control(this::answer);
        }
        return added;
    }

    void taskEnded() {
        ended = true;
        answer();
    }

    private void answer() {
        for (Runnable query = queries.poll(); query != null; query = queries.poll()) {
            query.run();
        }
    }
}
