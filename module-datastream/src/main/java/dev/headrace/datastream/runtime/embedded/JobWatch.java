package dev.headrace.datastream.runtime.embedded;

import dev.headrace.datastream.job.Finding;
import dev.headrace.datastream.job.JobStats;
import dev.headrace.datastream.job.JobStatus;
import dev.headrace.datastream.job.MemoryStats;
import dev.headrace.datastream.runtime.monitor.CheckpointLog;
import dev.headrace.datastream.runtime.monitor.Diagnosis;
import dev.headrace.datastream.runtime.monitor.Figures;
import dev.headrace.datastream.runtime.monitor.JobReading;
import dev.headrace.datastream.spi.graph.StreamGraph;
import dev.headrace.datastream.spi.support.Throwables;
import dev.headrace.network.NetworkBufferPool;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Looks at one attempt of a job, from any thread, and waits for none of its tasks. */
final class JobWatch {
    private final Attempt attempt;
    private final CheckpointLog checkpoints;

    JobWatch(Attempt attempt, @Nullable Recovery recovery) {
        this.attempt = attempt;
        checkpoints = recovery == null ? new CheckpointLog() : recovery.log();
    }

    private JobReading read() {
        return new JobReading(
                attempt.graph(), attempt.tasks().stream().map(Task::read).toList());
    }

    JobStats stats(JobStatus status, Duration runtime, @Nullable Failed failed) {
        StreamGraph graph = attempt.graph().streams();
        Instant now = Instant.now();
        Figures figures = new Figures(read(), checkpoints, now);
        return new JobStats(
                attempt.job().getJobID(),
                graph.jobName(),
                status,
                now,
                runtime,
                figures.chains(),
                figures.edges(),
                checkpoints.stats(graph.config().isCheckpointingEnabled()),
                memory(),
                figures.progress(),
                attempt.number(),
                failed == null ? null : failed.asText());
    }

    private MemoryStats memory() {
        Runtime jvm = Runtime.getRuntime();
        NetworkBufferPool pool = attempt.segments();
        boolean exchanges = attempt.graph().vertices().stream()
                .anyMatch(chain -> !chain.outputs().isEmpty());
        JobMemory managed = attempt.memoryIfMade();
        return new MemoryStats(
                jvm.totalMemory() - jvm.freeMemory(),
                jvm.maxMemory(),
                (long) pool.segmentsInUse() * pool.segmentSize(),
                exchanges ? (long) pool.capacity() * pool.segmentSize() : 0,
                managed == null ? 0 : managed.used(),
                managed == null ? 0 : managed.budget());
    }

    List<Finding> diagnose() throws InterruptedException {
        return Diagnosis.watch(
                this::read, attempt.tasks().stream().map(Task::newStackSamples).toList(), checkpoints);
    }

    /** A failure of the job, and when it came. */
    record Failed(Instant time, Throwable reason) {
        private JobStats.Failure asText() {
            return new JobStats.Failure(time, String.valueOf(reason.getMessage()), Throwables.traceOf(reason));
        }
    }
}
