package dev.headrace.datastream;

import dev.headrace.datastream.job.Finding;
import dev.headrace.datastream.job.JobClient;
import dev.headrace.datastream.job.JobStats;
import dev.headrace.datastream.job.OperatorStats;
import java.util.List;
import java.util.function.Predicate;

/** Asks a job until it gives the answer that a test has brought about. The test's time-out ends a wait in vain. */
final class Watching {
    private Watching() {}

    static JobStats statsWhen(JobClient job, Predicate<JobStats> reached) throws InterruptedException {
        JobStats stats = job.getStats();
        while (!reached.test(stats)) {
            Thread.sleep(2);
            stats = job.getStats();
        }
        return stats;
    }

    static List<Finding> findingsWhen(JobClient job, Predicate<Finding> expected) throws InterruptedException {
        List<Finding> found = job.diagnose();
        while (found.stream().noneMatch(expected)) {
            Thread.sleep(2);
            found = job.diagnose();
        }
        return found;
    }

    static Finding finding(JobClient job, Predicate<Finding> expected) throws InterruptedException {
        return findingsWhen(job, expected).stream().filter(expected).findFirst().orElseThrow();
    }

    static OperatorStats operator(JobStats stats, String name) {
        return stats.operators().stream()
                .filter(operator -> operator.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    /** Holds the calling function up until its job is cancelled. */
    static <T> T block(T record) throws InterruptedException {
        Thread.sleep(Long.MAX_VALUE);
        return record;
    }
}
