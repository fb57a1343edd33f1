package dev.headrace.compatibility.random;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headrace.compatibility.random.Stage.Place;
import dev.headrace.datastream.SingleOutputStreamOperator;
import dev.headrace.datastream.StreamExecutionEnvironment;
import dev.headrace.datastream.config.Configuration;
import dev.headrace.datastream.job.JobClient;
import dev.headrace.datastream.job.SavepointFormatType;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BooleanSupplier;

/**
 * Runs a random job to its end through failures, cancellations and savepoints. Each start has another parallelism and
 * other settings. The seed decides what is done and about where, and the threads decide exactly where.
 */
final class DisturbedRun {
    private static final long PATIENCE_SECONDS = 40;
    private static final long TRAP_MILLIS = 60;

    final Stage stage = new Stage(true);
    final List<String> history = new ArrayList<>();
    private final long seed;
    private final Path folder;
    private final SplittableRandom random;
    private boolean onRocksDb;
    private String savepoint;
    private JobClient job;
    private int failuresAtStart;

    DisturbedRun(long seed, Path folder) {
        this.seed = seed;
        this.folder = folder;
        random = new SplittableRandom(~seed);
        onRocksDb = random.nextBoolean();
    }

    void run() throws Exception {
        start();
        try {
            int[] gates = random.ints(random.nextInt(3, 7), 2, Events.LONGEST)
                    .sorted()
                    .distinct()
                    .toArray();
            for (int gate : gates) {
                // The disturbance comes while the events before the gate are on their way.
                long moment = gate - 1 - random.nextLong((gate - stage.gate + 1) / 2);
                stage.gate = gate;
                await("event " + moment, () -> stage.furthest.get() >= moment);
                history.add("at event " + moment + ":");
                disturb();
            }
            if (random.nextBoolean()) {
                setTrap();
            }
            stage.gate = Long.MAX_VALUE;
            while (!hasFinished()) {
                restart();
            }
            requireNoOtherFailure();
        } finally {
            job.close();
        }
    }

    private void disturb() throws Exception {
        switch (random.nextInt(10)) {
            case 0, 1, 2 -> stop();
            case 3 -> {
                history.add("  cancel");
                restart();
            }
            case 4 -> {
                history.add("  savepoint");
                var unused = outcomeOf(job.triggerSavepoint(folder.toString(), format()));
            }
            default -> {
                int before = stage.failures.get();
                setTrap();
                // One that does not spring soon stays, and may hit a later savepoint or start.
                long deadline = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(TRAP_MILLIS);
                await("the trap", () -> stage.failures.get() > before || System.nanoTime() > deadline);
            }
        }
    }

    private void setTrap() {
        List<Place> places = List.of(Place.values());
        Place place = places.get(random.nextInt(places.size()));
        int passes = random.nextInt(place.compareTo(Place.OPEN) < 0 ? 30 : 4);
        history.add("  fail at " + place + " after " + passes);
        stage.setTrap(place, passes);
    }

    private SavepointFormatType format() {
        return random.nextInt(3) == 0 ? SavepointFormatType.NATIVE : SavepointFormatType.CANONICAL;
    }

    private void stop() throws Exception {
        SavepointFormatType format = format();
        boolean changeBackEnd = random.nextBoolean() && format == SavepointFormatType.CANONICAL;
        history.add("  stop with a savepoint, " + format);
        String path = null;
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(PATIENCE_SECONDS);
        // It is refused while the job restarts, and a trap may fail it.
        while (path == null && !job.getJobExecutionResult().isDone()) {
            assertThat(System.nanoTime()).as("the time for a savepoint").isLessThan(deadline);
            path = outcomeOf(job.stopWithSavepoint(false, folder.toString(), format));
        }
        if (path != null) {
            savepoint = path;
            onRocksDb ^= changeBackEnd;
        }
        restart();
    }

    /** Null if it failed. */
    private <T> T outcomeOf(CompletableFuture<T> future) throws InterruptedException, TimeoutException {
        try {
            return future.get(PATIENCE_SECONDS, TimeUnit.SECONDS);
        } catch (ExecutionException e) {
            history.add("  failed: " + e.getCause().getMessage());
            Thread.sleep(10);
            return null;
        }
    }

    /** Waits for the job's end. It may have ended with an injected failure, if that came while it was stopping. */
    private boolean hasFinished() throws Exception {
        try {
            job.getJobExecutionResult().get(PATIENCE_SECONDS, TimeUnit.SECONDS);
            return true;
        } catch (ExecutionException e) {
            assertThat(e).hasRootCauseInstanceOf(Stage.Injected.class);
            return false;
        }
    }

    private void await(String what, BooleanSupplier condition) throws Exception {
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(PATIENCE_SECONDS);
        while (!condition.getAsBoolean()) {
            assertThat(System.nanoTime()).as("the time for " + what).isLessThan(deadline);
            requireNoOtherFailure();
            if (job.getJobExecutionResult().isDone()) {
                assertThat(hasFinished()).as("finished before its input did").isFalse();
                restart();
            }
            Thread.sleep(1);
        }
    }

    /** A restart would otherwise hide a fault of the engine. */
    private void requireNoOtherFailure() {
        assertThat((long) job.getStats().restarts())
                .as("restarts, against injected failures")
                .isLessThanOrEqualTo(stage.failures.get() - failuresAtStart);
    }

    private void restart() throws Exception {
        requireNoOtherFailure();
        job.close();
        start();
    }

    private void start() throws Exception {
        Map<String, String> settings = new HashMap<>();
        settings.put("parallelism.default", "" + random.nextInt(1, 5));
        settings.put("state.backend.type", onRocksDb ? "rocksdb" : "hashmap");
        settings.put("execution.checkpointing.interval", random.nextInt(2, 25) + " ms");
        settings.put("pipeline.auto-watermark-interval", random.nextInt(1, 6) + " ms");
        settings.put("pipeline.operator-chaining.enabled", "" + (random.nextInt(5) > 0));
        settings.put("pipeline.object-reuse", "" + (random.nextInt(4) == 0));
        if (random.nextInt(4) == 0) {
            settings.put("pipeline.max-parallelism", "" + random.nextInt(5, 300));
        }
        if (onRocksDb && random.nextBoolean()) {
            settings.put("state.backend.rocksdb.write-back-cache.size", random.nextInt(2, 30) + " kb");
        }
        history.add("start with " + settings);
        settings.put(
                "execution.checkpointing.dir", folder.resolve("checkpoints").toString());
        settings.put("restart-strategy.type", "fixed-delay");
        settings.put("restart-strategy.fixed-delay.attempts", "20");
        settings.put("restart-strategy.fixed-delay.delay", "1 ms");
        if (savepoint != null) {
            // A checkpoint that descends from it goes first.
            settings.put("execution.state-recovery.path", savepoint);
        }
        var env = StreamExecutionEnvironment.getExecutionEnvironment(Configuration.fromMap(settings));
        var unused = RandomGraph.define(env, stage, seed, this::layOut);
        failuresAtStart = stage.failures.get();
        job = env.executeAsync("random");
    }

    private SingleOutputStreamOperator<Event> layOut(SingleOutputStreamOperator<Event> operator) {
        return switch (random.nextInt(8)) {
            case 0, 1 -> operator.setParallelism(random.nextInt(1, 5));
            case 2 -> operator.startNewChain();
            default -> operator;
        };
    }
}
