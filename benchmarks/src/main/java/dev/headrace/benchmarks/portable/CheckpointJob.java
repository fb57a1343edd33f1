package dev.headrace.benchmarks.portable;

import static java.util.Objects.requireNonNull;

import java.io.File;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.functions.RichFlatMapFunction;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.core.execution.SavepointFormatType;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.sink.v2.DiscardingSink;
import org.apache.flink.util.Collector;
import org.jspecify.annotations.Nullable;

/**
 * Updates the state of many keys without end. It prints the records a second without checkpoints and with one every
 * second, then the milliseconds of a snapshot to disk while the input trickles, and those that restoring adds to a start.
 */
public final class CheckpointJob {
    private static final int PARALLELISM = Integer.getInteger("parallelism", 2);
    private static final int KEYS = Integer.getInteger("keys", 1_000_000);
    private static final int SECONDS = Integer.getInteger("seconds", 4);
    private static final int REPEATS = 3;
    private static final int BATCH = 1024;
    // A prime, so that every key comes up once in a round, in no order that a cache could follow.
    private static final long STRIDE = 2_654_435_761L;

    private static final AtomicLong UPDATES = new AtomicLong();
    private static final AtomicLong NEW_KEYS = new AtomicLong();
    private static volatile CountDownLatch opened = new CountDownLatch(0);
    private static volatile boolean trickling;

    private final boolean objects;
    private final File folder;

    private CheckpointJob(boolean objects, File folder) {
        this.objects = objects;
        this.folder = folder;
    }

    /** Takes {@code numbers} or {@code objects}, and an empty folder. */
    public static void main(String[] args) throws Exception {
        CheckpointJob bench = new CheckpointJob(args[0].equals("objects"), new File(args[1]));
        JobClient job = bench.start(Map.of());
        double without = rate(job);
        trickling = true;
        Thread.sleep(1000);
        String savepoint = "";
        double[] snapshots = new double[REPEATS];
        for (int i = 0; i < REPEATS; i++) {
            long start = System.nanoTime();
            savepoint = job.triggerSavepoint(bench.uriOf("savepoints"), SavepointFormatType.NATIVE)
                    .get();
            snapshots[i] = (System.nanoTime() - start) / 1e6;
        }
        stop(job);
        double restore = bench.millisToStart(Map.of("execution.state-recovery.path", savepoint), 0)
                - bench.millisToStart(Map.of(), 1);
        trickling = false;
        job = bench.start(Map.of(
                "execution.checkpointing.interval", "1 s", "execution.checkpointing.dir", bench.uriOf("checkpoints")));
        double with = rate(job);
        System.out.println(without + " " + with + " " + median(snapshots) + " " + restore);
        System.exit(0);
    }

    private String uriOf(String name) {
        return new File(folder, name).toURI().toString();
    }

    /** Returns once every subtask has its state. */
    private JobClient start(Map<String, String> settings) throws Exception {
        Map<String, String> all = new HashMap<>(settings);
        // Without a directory, Flink refuses even a savepoint of this size.
        if (Boolean.getBoolean("on.flink")) {
            all.putIfAbsent("execution.checkpointing.dir", uriOf("unused"));
        }
        StreamExecutionEnvironment env = Environments.create(Configuration.fromMap(all));
        env.setParallelism(PARALLELISM);
        DataStream<Long> numbers =
                env.fromSequence(0, Long.MAX_VALUE / 2).uid("numbers").map(CheckpointJob::pacedKey);
        if (objects) {
            numbers.map(key -> "account-" + key)
                    .keyBy(name -> name)
                    .flatMap(new Accounts())
                    .uid("state")
                    .sinkTo(new DiscardingSink<>());
        } else {
            numbers.keyBy(key -> key).flatMap(new Counts()).uid("state").sinkTo(new DiscardingSink<>());
        }
        UPDATES.set(0);
        NEW_KEYS.set(0);
        opened = new CountDownLatch(PARALLELISM);
        JobClient job = env.executeAsync();
        while (!opened.await(1, TimeUnit.SECONDS)) {
            requireRunning(job);
        }
        return job;
    }

    private static void requireRunning(JobClient job) throws Exception {
        if (job.getJobExecutionResult().isDone()) {
            throw new IllegalStateException(
                    "The job ended: " + job.getJobExecutionResult().get());
        }
    }

    private static long pacedKey(long number) throws InterruptedException {
        if (trickling) {
            Thread.sleep(1);
        }
        return (number & Integer.MAX_VALUE) * STRIDE % KEYS;
    }

    private static void stop(JobClient job) throws Exception {
        job.cancel().get();
        job.getJobExecutionResult().handle((result, failure) -> true).get();
        System.gc();
    }

    private static double rate(JobClient job) throws Exception {
        do {
            Thread.sleep(2000);
            requireRunning(job);
        } while (NEW_KEYS.get() < KEYS);
        long start = System.nanoTime();
        long before = UPDATES.get();
        Thread.sleep(SECONDS * 1000L);
        return (UPDATES.get() - before) * 1e9 / (System.nanoTime() - start);
    }

    private double millisToStart(Map<String, String> settings, int expectedNewKeys) throws Exception {
        double[] millis = new double[REPEATS];
        for (int i = 0; i < REPEATS; i++) {
            long start = System.nanoTime();
            JobClient job = start(settings);
            millis[i] = (System.nanoTime() - start) / 1e6;
            Thread.sleep(400);
            stop(job);
            if (Long.signum(NEW_KEYS.get()) > expectedNewKeys) {
                throw new IllegalStateException("Keys were missing after the restore.");
            }
        }
        return median(millis);
    }

    private static double median(double[] values) {
        Arrays.sort(values);
        return values[values.length / 2];
    }

    private abstract static class Updating<K, V> extends RichFlatMapFunction<K, Long> {
        private static final long serialVersionUID = 1L;

        private final Class<V> type;
        private transient @Nullable ValueState<V> state;
        private int updates;

        Updating(Class<V> type) {
            this.type = type;
        }

        abstract V updated(K key, @Nullable V value);

        @Override
        public void open(OpenContext context) {
            state = getRuntimeContext().getState(new ValueStateDescriptor<>("value", type));
            opened.countDown();
        }

        @Override
        public void flatMap(K key, Collector<Long> out) throws Exception {
            ValueState<V> values = requireNonNull(state);
            V value = values.value();
            if (value == null) {
                NEW_KEYS.incrementAndGet();
            }
            values.update(updated(key, value));
            if (++updates % BATCH == 0) {
                UPDATES.addAndGet(BATCH);
            }
        }
    }

    private static final class Counts extends Updating<Long, Long> {
        private static final long serialVersionUID = 1L;

        Counts() {
            super(Long.class);
        }

        @Override
        Long updated(Long key, @Nullable Long count) {
            return count == null ? 1 : count + 1;
        }
    }

    /** A value that is changed in place. */
    public static final class Account {
        public String owner = "";
        public long visits;
        public double balance;
    }

    private static final class Accounts extends Updating<String, Account> {
        private static final long serialVersionUID = 1L;

        Accounts() {
            super(Account.class);
        }

        @Override
        Account updated(String key, @Nullable Account known) {
            Account account = known == null ? new Account() : known;
            if (known == null) {
                account.owner = "owner of " + key;
            }
            account.visits++;
            account.balance += 0.5;
            return account;
        }
    }
}
