package dev.headrace.dashboard;

import dev.headrace.datastream.job.ChainStats;
import dev.headrace.datastream.job.JobStats;
import java.time.Duration;
import java.util.function.Function;
import java.util.function.ToLongFunction;

/** What happened between two readings of one run of a job's tasks. They may be the same reading. */
record Interval(JobStats first, JobStats last) {
    double perSecond(ToLongFunction<JobStats> total) {
        long nanos = last.runtime().minus(first.runtime()).toNanos();
        return nanos <= 0 ? 0 : Math.max(0, total.applyAsLong(last) - total.applyAsLong(first)) * 1e9 / nanos;
    }

    /** The largest share of the interval that one of a chain's subtasks spent so. An average would hide a hot key. */
    double largestShare(int chain, Function<ChainStats.Subtask, Duration> time) {
        double largest = 0;
        for (int i = 0; i < last.chains().get(chain).subtasks().size(); i++) {
            int subtask = i;
            double nanos = perSecond(
                    stats -> time.apply(stats.chains().get(chain).subtasks().get(subtask))
                            .toNanos());
            largest = Math.max(largest, nanos / 1e9);
        }
        return Math.min(1, largest);
    }
}
