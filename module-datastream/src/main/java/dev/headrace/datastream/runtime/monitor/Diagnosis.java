package dev.headrace.datastream.runtime.monitor;

import dev.headrace.datastream.config.ExecutionConfig;
import dev.headrace.datastream.job.CheckpointStats;
import dev.headrace.datastream.job.Finding;
import dev.headrace.datastream.spi.graph.StreamNode;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** Answers "why is there no output?" from two readings of a job, and samples of its threads between them. */
public final class Diagnosis {
    private static final int SAMPLES = 16;
    private static final long PAUSE_MILLIS = 15;
    // A sink that commits more often than this keeps nobody waiting.
    private static final Duration PROMPT = Duration.ofSeconds(5);

    private final JobReading before;
    private final JobReading after;

    private Diagnosis(JobReading before, JobReading after) {
        this.before = before;
        this.after = after;
    }

    /** {@code stacks} are in the order of the tasks' ids. */
    public static List<Finding> watch(Supplier<JobReading> job, List<StackSamples> stacks, CheckpointLog checkpoints)
            throws InterruptedException {
        JobReading before = job.get();
        for (int i = 0; i < SAMPLES; i++) {
            Thread.sleep(PAUSE_MILLIS);
            // One thread's getStackTrace() leaves out the frames of hidden classes in later JDKs, and operators are
            // such.
            Map<Thread, StackTraceElement[]> all = Thread.getAllStackTraces();
            stacks.forEach(task -> task.takeFrom(all));
        }
        JobReading after = job.get();
        Diagnosis diagnosis = new Diagnosis(before, after);
        ExecutionConfig config = after.graph().streams().config();
        List<Finding> found = new ArrayList<>(new Bottlenecks(before, after, stacks).find());
        if (!config.isBatch()) {
            found.addAll(new HeldBackTime(before, after).find());
        }
        Optional<Wait> wait = waitForCommit(config, checkpoints);
        for (StreamNode operator : after.operators()) {
            diagnosis.noInput(operator).ifPresent(found::add);
            diagnosis.lateRecords(operator).ifPresent(found::add);
            wait.flatMap(reason -> diagnosis.uncommitted(operator, reason)).ifPresent(found::add);
        }
        found.sort(Comparator.comparing(Finding::kind).thenComparing(Finding::operator));
        return List.copyOf(found);
    }

    private Optional<Finding> noInput(StreamNode source) {
        List<TaskReading> tasks = after.tasksOf(source);
        if (!after.isSource(source)
                || tasks.stream().noneMatch(task -> task.running() && task.idleNanos() > 0)
                || tasks.stream().anyMatch(task -> task.recordsIn() > 0)) {
            return Optional.empty();
        }
        return Optional.of(new Finding(
                Finding.Kind.NO_INPUT,
                source.id(),
                0,
                Words.name(source) + " has read no record yet.",
                "Check that it points at the right input, and that it does not start at the end of it."));
    }

    /** Those of long ago count only while they are a large part of all. */
    private Optional<Finding> lateRecords(StreamNode operator) {
        return after.tasksOf(operator).stream()
                .filter(task -> task.of(operator).lateRecords
                        > Math.min(before.same(task).of(operator).lateRecords, task.recordsIn() / 10))
                .findFirst()
                .map(
                        task -> new Finding(
                                Finding.Kind.LATE_RECORDS,
                                operator.id(),
                                task.subtask().index(),
                                "%s drops records that come after their time has passed: %d so far."
                                        .formatted(
                                                Words.name(operator),
                                                after.vitalsOf(operator).stream()
                                                        .mapToLong(vitals -> vitals.lateRecords)
                                                        .sum()),
                                "Allow more out-of-orderness in the watermark strategy, and look for a timestamp far in the future."));
    }

    private Optional<Finding> uncommitted(StreamNode sink, Wait wait) {
        return after.tasksOf(sink).stream()
                .filter(task -> task.running() && task.of(sink).awaitsCheckpoint)
                .findFirst()
                .map(task -> new Finding(
                        Finding.Kind.AWAITING_CHECKPOINT,
                        sink.id(),
                        task.subtask().index(),
                        Words.name(sink) + " shows its output when a checkpoint completes, and " + wait.reason() + ".",
                        wait.cure()));
    }

    private static Optional<Wait> waitForCommit(ExecutionConfig config, CheckpointLog log) {
        if (config.isBatch()) {
            return Optional.empty();
        }
        CheckpointStats checkpoints = log.stats(config.isCheckpointingEnabled());
        if (!checkpoints.enabled()) {
            return Optional.of(new Wait(
                    "this job takes none",
                    "Call env.enableCheckpointing(...), or the output may not appear before the input ends."));
        }
        String failure = log.standingFailure();
        if (failure != null) {
            return Optional.of(new Wait("the last one failed", failure));
        }
        Instant longAgo = Instant.now().minus(PROMPT);
        if (checkpoints.recent().stream()
                .anyMatch(done -> done.started().plus(done.duration()).isAfter(longAgo))) {
            return Optional.empty();
        }
        CheckpointStats.Pending pending = checkpoints.pending();
        if (pending != null && pending.started().isBefore(longAgo)) {
            return Optional.of(
                    new Wait(
                            "checkpoint %d has been under way for %s"
                                    .formatted(
                                            pending.id(),
                                            Words.span(Duration.between(pending.started(), Instant.now()))),
                            "A checkpoint queues behind records, so remove the bottleneck; if there is none, look at the disk."));
        }
        Duration interval = Duration.ofMillis(config.getCheckpointConfig().getCheckpointInterval());
        return Optional.of(new Wait(
                "one is taken every " + Words.span(interval),
                "For earlier output, shorten the interval in env.enableCheckpointing(...)."));
    }

    private record Wait(String reason, String cure) {}
}
