package dev.headrace.datastream;

import static dev.headrace.datastream.RecoveryJobs.assertNoThreadsLeft;
import static dev.headrace.datastream.RecoveryJobs.environment;
import static dev.headrace.datastream.RecoveryJobs.expectedReport;
import static dev.headrace.datastream.RecoveryJobs.report;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headrace.datastream.RecoveryJobs.FailAt;
import dev.headrace.datastream.config.Configuration;
import dev.headrace.datastream.connector.PushSource;
import dev.headrace.datastream.connector.Source;
import dev.headrace.datastream.eventtime.WatermarkStrategy;
import dev.headrace.datastream.functions.SharedHandle;
import dev.headrace.datastream.job.CloseableIterator;
import dev.headrace.datastream.job.JobClient;
import dev.headrace.datastream.job.JobStatus;
import dev.headrace.datastream.job.SavepointFormatType;
import dev.headrace.datastream.rich.RichFilterFunction;
import dev.headrace.datastream.state.CheckpointedFunction;
import dev.headrace.datastream.state.FunctionInitializationContext;
import dev.headrace.datastream.state.FunctionSnapshotContext;
import dev.headrace.datastream.state.ListState;
import dev.headrace.datastream.state.ListStateDescriptor;
import dev.headrace.types.Types;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A job goes on in a later run, from its checkpoints or from a savepoint. */
@Timeout(60)
class ResumeTest {
    private static final long COUNT = 600;
    private static final String DIRECTORY = "execution.checkpointing.dir";
    private static final String SAVEPOINT = "execution.state-recovery.path";

    private final Ledger ledger = new Ledger();
    private final CapturedLog log = new CapturedLog();

    @TempDir
    Path folder;

    @AfterEach
    void nothingIsLeftRunning() throws InterruptedException {
        log.close();
        assertNoThreadsLeft();
    }

    /** As users write it. */
    String location(String name) {
        return folder.resolve(name).toUri().toString().replaceFirst("/$", "");
    }

    void move(String from, String to) throws IOException {
        Files.move(fileOf(from), fileOf(to));
    }

    private static Path fileOf(String location) {
        return location.startsWith("file:") ? Path.of(URI.create(location)) : Path.of(location);
    }

    private StreamExecutionEnvironment durable(int parallelism, Object... more) {
        StreamExecutionEnvironment env = environment(parallelism, more).enableCheckpointing(1);
        env.configure(
                Configuration.fromMap(Map.of(DIRECTORY, location("check points"), "restart-strategy.type", "none")));
        return env;
    }

    private StreamExecutionEnvironment reporting(StreamExecutionEnvironment env, long step, Long... faults) {
        report(new SteppedSource(COUNT, 3, step).in(env).map(new FailAt(List.of(faults))))
                .sinkTo(ledger.sink());
        return env;
    }

    private static void crash(StreamExecutionEnvironment env) {
        assertThatThrownBy(env::execute).hasMessageContaining("fault at");
    }

    @Test
    void aJobResumesAtAnyParallelismAndStartsAfreshOnceItHasFinished() throws Exception {
        crash(reporting(durable(1), 20, 70L));
        crash(reporting(durable(3), 20, 150L));
        reporting(durable(200), COUNT).execute();
        assertThat(ledger.lines()).isEqualTo(expectedReport(COUNT));
        assertThat(log.messages())
                .filteredOn(message -> message.contains("resumes from"))
                .hasSize(2);

        reporting(durable(2), COUNT).execute();
        assertThat(ledger.lines()).hasSize(2 * expectedReport(COUNT).size());
    }

    @Test
    void everyRangeOfAnEndlessSequenceGoesOnWithFewerSubtasks() throws Exception {
        StreamExecutionEnvironment wide = environment(2);
        wide.fromSequence(Long.MIN_VALUE, Long.MAX_VALUE).map(Long::signum);
        String path =
                wide.executeAsync().stopWithSavepoint(false, location("saved")).get();

        DataStream<Integer> signs = environment(1, SAVEPOINT, path)
                .fromSequence(Long.MIN_VALUE, Long.MAX_VALUE)
                .map(Long::signum);
        Set<Integer> seen = new HashSet<>();
        try (CloseableIterator<Integer> results = signs.executeAndCollect()) {
            for (int i = 0; i < 100_000; i++) {
                seen.add(results.next());
            }
        }
        assertThat(seen).contains(-1, 1);
    }

    @Test
    void functionsGetTheirListsBackDealtOut() throws Exception {
        SharedHandle<Queue<String>> restored = SharedHandle.of(new ConcurrentLinkedQueue<>());
        StreamExecutionEnvironment first = environment(2);
        new SteppedSource(Long.MAX_VALUE, 2, 1).in(first).filter(new Listing(restored));
        String path =
                first.executeAsync().stopWithSavepoint(false, location("saved")).get();
        assertThat(restored.get()).isEmpty();

        StreamExecutionEnvironment second = environment(3, SAVEPOINT, path);
        new SteppedSource(Long.MAX_VALUE, 2, 1).in(second).filter(new Listing(restored));
        second.executeAsync().drain().get();
        assertThat(restored.get())
                .containsExactlyInAnyOrder("own 0", "own 1", "all 0", "all 1", "all 0", "all 1", "all 0", "all 1");
    }

    @Test
    void statelessOperatorsMayComeAndGoWithoutUids() throws Exception {
        crash(reporting(durable(2), 20, 70L));
        StreamExecutionEnvironment edited = durable(2);
        report(new SteppedSource(COUNT, 3, COUNT).in(edited).filter(n -> true).map(n -> n))
                .map(line -> line)
                .sinkTo(ledger.sink());
        edited.execute();
        assertThat(ledger.lines()).isEqualTo(expectedReport(COUNT));
    }

    @Test
    void stateThatNoOperatorClaimsIsDroppedOnlyOnRequest() throws Exception {
        crash(reporting(durable(2), 20, 70L));
        StreamExecutionEnvironment bare = durable(2);
        new SteppedSource(COUNT, 3, COUNT).in(bare).map(n -> n);
        assertThatThrownBy(bare::execute).hasMessageContaining("ignore-unclaimed-state");

        StreamExecutionEnvironment told = durable(2, "execution.state-recovery.ignore-unclaimed-state", true);
        assertThat(new SteppedSource(COUNT, 3, COUNT).in(told).executeAndCollect(1000))
                .contains(70L)
                .doesNotContain(0L);
    }

    @Test
    void otherInputIsRefused() throws Exception {
        StreamExecutionEnvironment first = durable(1);
        first.fromData("a", "b")
                .map(text -> (long) text.length())
                .union(new SteppedSource(99, 1, 9).in(first))
                .map(new FailAt(List.of(50L)));
        crash(first);

        StreamExecutionEnvironment longer = durable(1);
        longer.fromData("a", "b")
                .map(text -> (long) text.length())
                .union(new SteppedSource(100, 1, 9).in(longer))
                .map(n -> n);
        assertThatThrownBy(longer::execute).hasMessageContainingAll("numbers", "cannot resume", "last=98", "last=99");

        StreamExecutionEnvironment changed = durable(1);
        changed.fromData("a", "c")
                .map(text -> (long) text.length())
                .union(new SteppedSource(99, 1, 9).in(changed))
                .map(n -> n);
        assertThatThrownBy(changed::execute).hasMessageContainingAll("Data", "other records");
    }

    @Test
    void aSecondRunOnTheSameCheckpointsIsRefusedAndACancelledOneResumes() throws Exception {
        StreamExecutionEnvironment env = durable(2);
        env.getCheckpointConfig().setCheckpointInterval(3_600_000);
        try (JobClient job = reporting(env, 20).executeAsync()) {
            assertThatThrownBy(reporting(durable(2), 20)::execute).hasMessageContaining("running already");
            takeSavepointsUntilOutput(job);
        }
        reporting(durable(2), COUNT).execute();
        assertThat(ledger.lines()).isEqualTo(expectedReport(COUNT));
    }

    /** Each lets the source take a step, and commits the steps before it. */
    private void takeSavepointsUntilOutput(JobClient job) throws Exception {
        job.triggerSavepoint(location("saved")).get();
        do {
            Thread.sleep(10);
            job.triggerSavepoint(location("saved")).get();
        } while (!ledger.awaitLines(200));
    }

    @ParameterizedTest
    @CsvSource({"1, 3, CANONICAL", "4, 2, NATIVE"})
    void aJobWithoutCheckpointsStopsWithASavepointAndGoesOnFromIt(int before, int after, SavepointFormatType format)
            throws Exception {
        JobClient job = reporting(environment(before), 20).executeAsync();
        takeSavepointsUntilOutput(job);
        String path = job.stopWithSavepoint(false, location("saved"), format).get();
        assertThat(job.getJobStatus()).isCompletedWithValue(JobStatus.FINISHED);
        assertThat(ledger.lines()).hasSizeLessThan((int) COUNT);

        reporting(environment(after, SAVEPOINT, path), COUNT).execute();
        assertThat(ledger.lines()).isEqualTo(expectedReport(COUNT));
    }

    @Test
    void aRunThatStillNamesItsSavepointGoesOnFromItsNewerCheckpoint() throws Exception {
        JobClient job = reporting(environment(2, "execution.checkpointing.savepoint-dir", location("saved")), 20)
                .executeAsync();
        String path = job.stopWithSavepoint(false, null).get();
        crash(reporting(durable(2, SAVEPOINT, path), 20, 150L));
        reporting(durable(2, SAVEPOINT, path), COUNT).execute();
        assertThat(ledger.lines()).isEqualTo(expectedReport(COUNT));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void stoppingWithDrainFiresOpenWindows(boolean checkpointing) throws Exception {
        StreamExecutionEnvironment env = checkpointing ? durable(2) : environment(2);
        report(new SteppedSource(Long.MAX_VALUE, 1, 3).in(env)).sinkTo(ledger.sink());
        JobClient job = env.executeAsync();
        takeSavepointsUntilOutput(job);
        assertThat(job.stopWithSavepoint(true, location("saved")).get()).contains("saved", "savepoint-");
        long read =
                ledger.lines().stream().filter(line -> line.startsWith("count")).count();
        assertThat(ledger.lines()).isEqualTo(expectedReport(read));
    }

    @Test
    void aDrainThatFailsAfterItsLastCheckpointIsCompletedByTheNextRun() throws Exception {
        StreamExecutionEnvironment env = durable(1);
        env.getCheckpointConfig().setCheckpointInterval(3_600_000);
        JobClient job = reporting(env, 3).executeAsync();
        takeSavepointsUntilOutput(job);
        ledger.failOnceAtSums();
        assertThatThrownBy(job.drain()::get).hasMessageContaining("the ledger is away");

        reporting(durable(2), COUNT).execute();
        assertThat(log.await("was being drained")).contains("reads nothing");
        List<String> drained = ledger.lines();
        assertThat(drained).hasSizeLessThan((int) COUNT).anyMatch(line -> line.startsWith("sum"));

        reporting(durable(2), COUNT).execute();
        assertThat(ledger.lines())
                .hasSize(drained.size() + expectedReport(COUNT).size());
    }

    @Test
    void aSavepointIsKnownWhenItHasMovedOrGoneButNotWhenAnotherTakesItsPlace() throws Exception {
        String taken = reporting(environment(2), 20)
                .executeAsync()
                .stopWithSavepoint(false, location("saved"))
                .get();
        crash(reporting(durable(2, SAVEPOINT, taken), 20, 70L));
        move(taken, location("moved"));
        crash(reporting(durable(2, SAVEPOINT, location("moved/_metadata")), 20, 130L));
        crash(reporting(durable(2, SAVEPOINT, taken), 20, 190L));
        assertThat(log.messages())
                .filteredOn(message -> message.contains("resumes from") && message.contains("chk-"))
                .hasSize(2);

        StreamExecutionEnvironment other = environment(1);
        new SteppedSource(5, 1, 1).in(other).map(n -> n);
        move(other.executeAsync().stopWithSavepoint(false, location("saved")).get(), taken);
        assertThat(new SteppedSource(5, 1, 5).in(durable(1, SAVEPOINT, taken)).executeAndCollect(9))
                .endsWith(4L);
    }

    @Test
    void aSavepointThatFailsLeavesTheJobRunning() throws Exception {
        Path file = Files.createFile(folder.resolve("file"));
        try (JobClient job = reporting(environment(2), 20).executeAsync()) {
            assertThatThrownBy(job.stopWithSavepoint(true, file.toString())::get)
                    .hasMessageContaining(file.toString());
            assertThatThrownBy(job.triggerSavepoint(null)::get).hasMessageContaining("savepoint-dir");
            assertThatThrownBy(job.triggerSavepoint("s3://bucket")::get).hasMessageContaining("mounted file system");
            takeSavepointsUntilOutput(job);
            job.cancel().get();
            assertThatThrownBy(job.triggerSavepoint(location("saved"))::get).hasMessageContaining("not running");
        }
    }

    @Test
    void stoppingLosesNoPushedRecord() throws Exception {
        List<Object> settings = List.of();
        for (int run = 0; run < 2; run++) {
            StreamExecutionEnvironment env = environment(2, settings.toArray());
            PushSource<Long> pushed = new PushSource<>(Long.class);
            env.fromSource(pushed, WatermarkStrategy.noWatermarks(), "pushed")
                    .countWindowAll(1000)
                    .reduce(Long::sum)
                    .map(String::valueOf)
                    .sinkTo(ledger.sink());
            for (int i = 0; i < 500; i++) {
                pushed.push(1L);
            }
            settings = List.of(
                    SAVEPOINT,
                    env.executeAsync()
                            .stopWithSavepoint(false, location("saved"))
                            .get());
        }
        assertThat(ledger.lines()).containsExactly("1000");
        assertThat(log.messages()).noneMatch(message -> message.contains("missing"));
    }

    @Test
    void aSourceThatWouldBeginAgainIsNotResumed() throws Exception {
        Source<String, ?> once = Source.of(Types.STRING, out -> {
            out.collect("first");
            new CountDownLatch(1).await();
        });
        StreamExecutionEnvironment first = durable(1);
        first.fromSource(once, WatermarkStrategy.noWatermarks(), "once").sinkTo(ledger.sink());
        JobClient job = first.executeAsync();
        ledger.awaitLines();
        job.close();
        log.await("cannot be restored");

        StreamExecutionEnvironment second = durable(1);
        second.fromSource(once, WatermarkStrategy.noWatermarks(), "once").sinkTo(ledger.sink());
        assertThatThrownBy(second::execute).hasMessageContainingAll("once", "could repeat records");
    }

    /** Stores its subtask's index in a list and in a union list, and reports what it is restored with. */
    private static final class Listing extends RichFilterFunction<Long> implements CheckpointedFunction {
        private static final long serialVersionUID = 1L;

        private final SharedHandle<Queue<String>> restored;
        private transient ListState<Integer> own;
        private transient ListState<Integer> all;

        Listing(SharedHandle<Queue<String>> restored) {
            this.restored = restored;
        }

        @Override
        public void initializeState(FunctionInitializationContext context) throws Exception {
            own = context.getOperatorStateStore().getListState(new ListStateDescriptor<>("own", Types.INT));
            all = context.getOperatorStateStore().getUnionListState(new ListStateDescriptor<>("all", Types.INT));
            if (context.isRestored()) {
                own.get().forEach(index -> restored.get().add("own " + index));
                all.get().forEach(index -> restored.get().add("all " + index));
            }
        }

        @Override
        public void snapshotState(FunctionSnapshotContext context) throws Exception {
            List<Integer> index = List.of(getRuntimeContext().getTaskInfo().getIndexOfThisSubtask());
            own.update(index);
            all.update(index);
        }

        @Override
        public boolean filter(Long number) {
            return true;
        }
    }
}
