package dev.headrace.flink.task;

import static java.util.Objects.requireNonNull;

import dev.headrace.datastream.spi.graph.StreamNode;
import dev.headrace.datastream.spi.support.WatermarkGroup;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import org.apache.flink.api.common.functions.AggregateFunction;
import org.apache.flink.runtime.execution.Environment;
import org.apache.flink.runtime.execution.SuppressRestartsException;
import org.apache.flink.runtime.jobgraph.OperatorID;
import org.apache.flink.runtime.jobgraph.tasks.TaskOperatorEventGateway;
import org.apache.flink.runtime.taskexecutor.GlobalAggregateManager;
import org.apache.flink.streaming.api.graph.StreamGraphHasherV2;
import org.apache.flink.util.SerializedValue;

/**
 * What the subtasks of a job tell each other, on named boards that the JobManager keeps across restarts, and what they ask
 * of the {@link JobSteward}. Each call but {@link #tellSteward} waits for its answer.
 */
final class Peers {
    private static final long POLL_MILLIS = 20;

    private final GlobalAggregateManager jobManager;
    private final TaskOperatorEventGateway coordinators;
    private final OperatorID steward;

    Peers(Environment task, String stewardUid) {
        jobManager = task.getGlobalAggregateManager();
        coordinators = task.getOperatorCoordinatorEventGateway();
        steward = new OperatorID(StreamGraphHasherV2.generateUserSpecifiedHash(stewardUid));
    }

    /** Any thread may call this. If the request is lost, so is the JobManager, and Flink deals with that. */
    void tellSteward(JobSteward.Request request) {
        var unused = send(request);
    }

    void askSteward(JobSteward.Request request) {
        try {
            send(request).get();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("Interrupted while waiting for the JobManager.", e);
        } catch (ExecutionException e) {
            throw SentFailures.find(
                            e, SuppressRestartsException.class, getClass().getClassLoader())
                    .<RuntimeException>map(refusal -> new dev.headrace.datastream.job.SuppressRestartsException(
                            requireNonNull(refusal.getCause())))
                    .orElseGet(() -> new IllegalStateException("The JobManager does not answer: " + e.getCause(), e));
        }
    }

    private CompletableFuture<?> send(JobSteward.Request request) {
        try {
            return coordinators.sendRequestToCoordinator(steward, new SerializedValue<>(request));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Returns once {@code count} members have come to this meeting. */
    void meet(String meeting, int member, int count) throws InterruptedException {
        while (post(meeting, Map.of(String.valueOf(member), 0L)).size() < count) {
            Thread.sleep(POLL_MILLIS);
        }
    }

    /** The group as one subtask of a source sees it. */
    WatermarkGroup watermarkGroup(String name, StreamNode source, int subtask) {
        String board = "pace of " + name;
        String operator = source.id() + "/";
        String run = operator + source.parallelism() + "/";
        return new LastAnswer((member, time) -> {
            Map<String, Long> times = new HashMap<>(post(board, Map.of(run + subtask, time)));
            for (Map.Entry<String, Long> other : times.entrySet()) {
                boolean rescaledAway =
                        other.getKey().startsWith(operator) && !other.getKey().startsWith(run);
                if (rescaledAway && other.getValue() != Long.MAX_VALUE) {
                    post(board, Map.of(other.getKey(), Long.MAX_VALUE));
                }
            }
            return Collections.min(times.values());
        });
    }

    /** Adds the entries to the board, and returns all that it has. */
    Map<String, Long> post(String board, Map<String, Long> entries) {
        try {
            return jobManager.updateGlobalAggregate("headrace " + board, entries, new Board());
        } catch (IOException e) {
            throw new UncheckedIOException("The JobManager does not answer: " + e, e);
        }
    }

    private static final class Board
            implements AggregateFunction<Map<String, Long>, Map<String, Long>, Map<String, Long>> {
        private static final long serialVersionUID = 1L;

        @Override
        public Map<String, Long> createAccumulator() {
            return new HashMap<>();
        }

        @Override
        public Map<String, Long> add(Map<String, Long> entries, Map<String, Long> board) {
            board.putAll(entries);
            return board;
        }

        @Override
        public Map<String, Long> getResult(Map<String, Long> board) {
            return new HashMap<>(board);
        }

        @Override
        public Map<String, Long> merge(Map<String, Long> first, Map<String, Long> second) {
            return add(second, first);
        }
    }
}
