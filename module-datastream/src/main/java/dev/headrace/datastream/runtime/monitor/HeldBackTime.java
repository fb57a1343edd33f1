package dev.headrace.datastream.runtime.monitor;

import dev.headrace.datastream.job.Finding;
import dev.headrace.datastream.spi.graph.StreamEdge;
import dev.headrace.datastream.spi.graph.StreamNode;
import dev.headrace.datastream.spi.operator.Vitals;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds, for each operator that makes watermarks, the split or subtask that keeps them from advancing. */
record HeldBackTime(JobReading before, JobReading after) {
    private static final long LEAST_STILL_MILLIS = 2000;
    private static final Duration FAR_BEHIND = Duration.ofMinutes(1);

    List<Finding> find() {
        List<Finding> found = new ArrayList<>();
        // By operator: a window, timer or pattern that gets its time from there. Consumers come later in the graph.
        Map<Integer, StreamNode> waiting = new HashMap<>();
        for (int id = after.operators().size() - 1; id >= 0; id--) {
            StreamNode operator = after.operators().get(id);
            List<Vitals> subtasks = after.vitalsOf(operator);
            StreamNode waiter =
                    subtasks.stream().anyMatch(vitals -> vitals.awaitsEventTime) ? operator : waiting.get(id);
            if (subtasks.stream().anyMatch(vitals -> vitals.makesTime)) {
                examine(operator, waiter).ifPresent(found::add);
            } else if (waiter != null) {
                for (StreamEdge input : after.graph().streams().inputsOf(operator)) {
                    waiting.put(input.producer().id(), waiter);
                }
            }
        }
        return found;
    }

    private Optional<Finding> examine(StreamNode operator, @Nullable StreamNode waiter) {
        List<Clock> clocks = after.tasksOf(operator).stream()
                .filter(TaskReading::running)
                .flatMap(task -> task.of(operator).tracks.stream().map(track -> new Clock(operator, task, track)))
                .filter(clock -> clock.watermark() != Long.MAX_VALUE)
                .toList();
        if (clocks.isEmpty()) {
            return Optional.empty();
        }
        Clock first = clocks.get(0);
        if (clocks.stream().allMatch(clock -> clock.track().silent() && clock.watermark() == Long.MIN_VALUE)) {
            return Optional.ofNullable(waiter)
                    .map(
                            waits -> first.finding(
                                    "%s waits for event time, but %s gives no watermarks before its input ends."
                                            .formatted(Words.name(waits), Words.name(operator)),
                                    "Give it a strategy such as WatermarkStrategy.forBoundedOutOfOrderness(...), or use processing time."));
        }
        return clocks.stream()
                .filter(clock -> clock.task().of(operator).unopenedSplits > 0)
                .findFirst()
                .map(HeldBackTime::unopened)
                .or(() -> slowest(clocks));
    }

    private static Finding unopened(Clock clock) {
        return clock.finding(
                "Event time waits until %s has opened its last split, which is %d away."
                        .formatted(clock.owner(), clock.task().of(clock.operator()).unopenedSplits),
                "Windows fire from then on. To keep less state meanwhile, run the job in BATCH mode.");
    }

    private Optional<Finding> slowest(List<Clock> clocks) {
        Clock slowest = clocks.stream()
                .filter(clock -> !clock.track().idle())
                .min(Comparator.comparingLong(Clock::watermark))
                .orElse(null);
        if (slowest == null) {
            return Optional.of(
                    clocks.get(0)
                            .finding(
                                    "Event time stands still, since all input of %s is idle."
                                            .formatted(Words.name(clocks.get(0).operator())),
                                    "Open windows fire when newer records come. To fire them by the clock, use ProcessingTimeoutTrigger."));
        }
        if (isBlocked(slowest.task())) {
            return Optional.empty();
        }
        long fastest = clocks.stream().mapToLong(Clock::watermark).max().orElseThrow();
        String holds = "Event time is held back by %s %s of %s"
                .formatted(slowest.track().kind(), slowest.track().subject(), Words.name(slowest.operator()));
        String cure = fastest > slowest.watermark()
                ? "If it may be quiet, add withIdleness(...) to the watermark strategy. Otherwise see why it gets no newer records."
                : "Only records with later timestamps move it on. Check that they arrive, and that timestamps are in milliseconds.";
        long interval = after.graph().streams().config().getAutoWatermarkInterval();
        if (interval <= 0 && fastest == Long.MIN_VALUE) {
            cure = "Periodic watermarks are switched off. Give setAutoWatermarkInterval(...) more than 0.";
        }
        long patience = Math.max(LEAST_STILL_MILLIS, 3 * interval);
        if (slowest.track().stillMillis() >= patience) {
            String still = Words.span(Duration.ofMillis(slowest.track().stillMillis()));
            return Optional.of(slowest.finding(
                    slowest.hasBegun()
                            ? "%s, whose watermark has stood at %s for %s."
                                    .formatted(holds, Instant.ofEpochMilli(slowest.watermark()), still)
                            : "%s, which has given no watermark in %s.".formatted(holds, still),
                    cure));
        }
        Duration behind = Duration.ofMillis(fastest).minusMillis(slowest.watermark());
        return slowest.hasBegun() && behind.compareTo(FAR_BEHIND) >= 0
                ? Optional.of(slowest.finding(
                        "%s, which is %s behind the fastest.".formatted(holds, Words.span(behind)),
                        "State grows until it catches up. withWatermarkAlignment(...) makes the others wait for it."))
                : Optional.empty();
    }

    /** Then its splits are not to blame. */
    private boolean isBlocked(TaskReading task) {
        TaskReading earlier = before.same(task);
        return task.recordsIn() == earlier.recordsIn() && task.idleNanos() == earlier.idleNanos();
    }

    private record Clock(StreamNode operator, TaskReading task, Vitals.Track track) {
        long watermark() {
            return track.watermark();
        }

        boolean hasBegun() {
            return watermark() != Long.MIN_VALUE;
        }

        String owner() {
            return Words.name(operator, task.subtask().index());
        }

        Finding finding(String cause, String cure) {
            return new Finding(
                    Finding.Kind.EVENT_TIME_HELD_BACK,
                    operator.id(),
                    task.subtask().index(),
                    cause,
                    cure);
        }
    }
}
