package dev.headrace.dashboard;

import dev.headrace.datastream.job.ChainStats;
import dev.headrace.datastream.job.EdgeStats;
import dev.headrace.datastream.job.JobStats;
import dev.headrace.datastream.job.OperatorStats;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The last few readings of a job in full, and a longer run of the figures that are plotted. Thread-safe. */
final class History {
    static final int POINTS = 600;
    // Windows emit in bursts, so a rate over one second would flicker.
    private static final int READINGS = 5;

    private final Deque<JobStats> readings = new ArrayDeque<>();
    private final Deque<Point> points = new ArrayDeque<>();

    /** Times are in milliseconds, rates in records a second, and memory in bytes. */
    record Point(
            long time,
            double read,
            double exchanged,
            @Nullable Long sourceLag,
            @Nullable Long largestLag,
            long heap,
            long buffers,
            long managed) {}

    History(JobStats first) {
        readings.add(first);
    }

    synchronized void add(JobStats stats) {
        JobStats previous = readings.getLast();
        if (previous.restarts() == stats.restarts()) {
            append(points, point(new Interval(previous, stats)), POINTS);
        } else {
            // The totals have begun again.
            readings.clear();
            append(points, point(new Interval(stats, stats)), POINTS);
        }
        append(readings, stats, READINGS);
    }

    /** The last seconds. Nothing moves in a job that has ended. */
    synchronized Interval recent() {
        JobStats last = readings.getLast();
        return new Interval(last.status().isTerminalState() ? last : readings.getFirst(), last);
    }

    synchronized List<Point> points() {
        return List.copyOf(points);
    }

    static @Nullable Long largestLag(Stream<OperatorStats> operators) {
        return operators
                .flatMap(operator -> operator.subtasks().stream())
                .flatMap(subtask -> subtask.watermarkLag().stream())
                .max(Duration::compareTo)
                .map(Duration::toMillis)
                .orElse(null);
    }

    private static Point point(Interval interval) {
        JobStats stats = interval.last();
        return new Point(
                stats.time().toEpochMilli(),
                interval.perSecond(JobStats::recordsRead),
                interval.perSecond(all ->
                        all.edges().stream().mapToLong(EdgeStats::records).sum()),
                largestLag(stats.chains().stream()
                        .filter(ChainStats::source)
                        .flatMap(chain -> chain.operators().stream())),
                largestLag(stats.operators().stream()),
                stats.memory().heapUsed(),
                stats.memory().buffersUsed(),
                stats.memory().managedUsed());
    }

    private static <T> void append(Deque<T> queue, T element, int limit) {
        if (queue.size() == limit) {
            queue.removeFirst();
        }
        queue.addLast(element);
    }
}
