package dev.headrace.flink;

import static dev.headrace.flink.TestCluster.await;
import static dev.headrace.flink.TestCluster.onFlink;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headrace.datastream.DataStream;
import dev.headrace.datastream.config.RuntimeExecutionMode;
import dev.headrace.datastream.connector.Boundedness;
import dev.headrace.datastream.connector.DiscardingSink;
import dev.headrace.datastream.connector.Sink;
import dev.headrace.datastream.connector.Source;
import dev.headrace.datastream.connector.SplitReader;
import dev.headrace.datastream.eventtime.WatermarkStrategy;
import dev.headrace.datastream.functions.MapFunction;
import dev.headrace.datastream.job.JobClient;
import dev.headrace.datastream.job.JobExecutionException;
import dev.headrace.datastream.state.CheckpointedFunction;
import dev.headrace.datastream.state.FunctionInitializationContext;
import dev.headrace.datastream.state.FunctionSnapshotContext;
import dev.headrace.files.sink.FileSink;
import dev.headrace.files.sink.OnCheckpointRollingPolicy;
import dev.headrace.files.sink.SimpleStringEncoder;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.Types;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A job that cannot go on fails. It neither hangs, nor passes as a success, nor writes twice. */
@Tag("slow")
class FailuresTest {
    private static final String RESTARTS = "restart-strategy.type";
    private static final AtomicBoolean HOLD = new AtomicBoolean();

    @TempDir
    Path folder;

    @AfterAll
    static void stopFlink() throws Exception {
        TestCluster.stop();
    }

    private static void loseJobManager(JobClient job) throws Exception {
        var id = org.apache.flink.api.common.JobID.fromHexString(job.getJobID().toHexString());
        var leadership = TestCluster.flink().getHaLeadershipControl().orElseThrow();
        leadership.revokeJobMasterLeadership(id).get();
        leadership.grantJobMasterLeadership(id).get();
    }

    private JobClient write(DataStream<Long> numbers) throws Exception {
        numbers.sinkTo(FileSink.forRowFormat(folder.resolve("out"), new SimpleStringEncoder<Long>())
                .withRollingPolicy(OnCheckpointRollingPolicy.build())
                .withBucketCheckInterval(50)
                .build());
        return numbers.getExecutionEnvironment().executeAsync();
    }

    private List<String> lines() {
        return Committed.lines(folder.resolve("out"));
    }

    /** The client's own request may meet the gap between two leaders. */
    private static void assertRefused(JobClient job) throws Exception {
        var id = org.apache.flink.api.common.JobID.fromHexString(job.getJobID().toHexString());
        assertThat(TestCluster.flink()
                        .requestJobResult(id)
                        .get()
                        .getSerializedThrowable()
                        .orElseThrow()
                        .getFullStringifiedStackTrace())
                .contains("cannot be restarted after the loss of its JobManager");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void losingTheJobManagerAfterACommitWithoutCheckpointsFailsTheJob(boolean fromSavepoint) throws Exception {
        Tap tap = Tap.of(2, 600).openTo(100);
        JobClient job = write(tap.in(onFlink(2)));
        await(() -> lines().size() == 100);
        if (fromSavepoint) {
            String savepoint = job.stopWithSavepoint(
                            false, folder.resolve("savepoints").toString())
                    .get();
            job = write(tap.in(onFlink(2, "execution.state-recovery.path", savepoint)));
        }
        tap.openTo(200);
        await(() -> lines().size() == 200);
        loseJobManager(job);

        assertRefused(job);
        assertThat(lines()).hasSize(200).doesNotHaveDuplicates();
    }

    @Test
    void soDoesLosingItInBatchMode() throws Exception {
        HOLD.set(true);
        JobClient job = write(onFlink(2)
                .setRuntimeMode(RuntimeExecutionMode.BATCH)
                .fromSequence(0, 199)
                .map(number -> {
                    await(() -> number < 100 || !HOLD.get());
                    return number;
                }));
        await(() -> lines().size() == 100);
        loseJobManager(job);
        HOLD.set(false);

        assertRefused(job);
        assertThat(lines()).doesNotHaveDuplicates();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void withCheckpointsOrBeforeAnyCommitTheJobGoesOn(boolean checkpoints) throws Exception {
        int early = checkpoints ? 200 : 0;
        Tap tap = Tap.of(2, 600).openTo(early);
        JobClient job = write(tap.in(checkpoints ? onFlink(2).enableCheckpointing(100) : onFlink(2)));
        job.triggerSavepoint(folder.resolve("savepoints").toString()).get();
        await(() -> lines().size() == early);
        loseJobManager(job);
        tap.openFully();

        job.getJobExecutionResult().get();
        assertThat(lines()).hasSize(600).doesNotHaveDuplicates();
    }

    @Test
    void aCheckpointThatAFunctionHoldsUpStillTimesOut() throws Exception {
        var env = onFlink(1, RESTARTS, "none", "execution.checkpointing.timeout", "500 ms")
                .enableCheckpointing(100);
        env.fromData(1).sinkTo(Sink.of(number -> Thread.sleep(Long.MAX_VALUE)));

        assertThatThrownBy(env::execute).hasMessageContaining("Checkpoint expired");
    }

    @Test
    void aSnapshotThatThrowsEndsTheJobWithItsCause() throws Exception {
        var env = onFlink(1, RESTARTS, "none").enableCheckpointing(50);
        Tap.of(1, 100).openTo(10).in(env).map(new Unstorable()).sinkTo(Sink.of(number -> {}));

        assertThatThrownBy(env::execute).hasMessageContaining("No snapshot today");
    }

    private static final class Unstorable implements MapFunction<Long, Long>, CheckpointedFunction {
        private static final long serialVersionUID = 1L;

        @Override
        public Long map(Long number) {
            return number;
        }

        @Override
        public void initializeState(FunctionInitializationContext context) {}

        @Override
        public void snapshotState(FunctionSnapshotContext context) {
            throw new IllegalStateException("No snapshot today.");
        }
    }

    private static final class Unspeakable extends RuntimeException {
        private static final long serialVersionUID = 1L;

        @Override
        public String getMessage() {
            throw new IllegalStateException("An Unspeakable has no message.");
        }
    }

    private static RuntimeException unspeakable(String where) {
        if (where.equals("cause")) {
            return new IllegalStateException("Wrapped.", new Unspeakable());
        }
        if (where.equals("suppressed")) {
            RuntimeException outer = new IllegalStateException("Beside.");
            outer.addSuppressed(new Unspeakable());
            return outer;
        }
        return new Unspeakable();
    }

    @ParameterizedTest
    @ValueSource(strings = {"itself", "cause", "suppressed"})
    void aFailureWhoseMessageThrowsFailsTheJob(String where) throws Exception {
        var env = onFlink(1);
        env.fromData(1)
                .rebalance()
                .sinkTo(Sink.of(number -> {
                    throw unspeakable(where);
                }))
                .name("Mute");

        assertThatThrownBy(env::execute)
                .isInstanceOf(JobExecutionException.class)
                .hasMessageContaining("Operator \"Mute\"");
    }

    private record Unlisted() implements Source<Long, Long> {
        @Override
        public TypeInformation<Long> getProducedType() {
            return Types.LONG;
        }

        @Override
        public Boundedness getBoundedness() {
            return Boundedness.BOUNDED;
        }

        @Override
        public List<Long> listSplits(int parallelism) {
            throw new Unspeakable();
        }

        @Override
        public SplitReader<Long> open(Long split) {
            throw new AssertionError("There is no split.");
        }
    }

    @Test
    void soDoesOneOnTheJobManager() throws Exception {
        var env = onFlink(1);
        env.fromSource(new Unlisted(), WatermarkStrategy.noWatermarks(), "Mute").sinkTo(new DiscardingSink<>());

        assertThatThrownBy(env::execute)
                .isInstanceOf(JobExecutionException.class)
                .hasMessageContaining("Unspeakable");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aFailureOnASourcesOwnThreadFailsTheJob(boolean outOfHeap) throws Exception {
        var env = onFlink(1);
        Source<Long, ?> source = Source.of(Types.LONG, out -> {
            out.collect(1L);
            if (outOfHeap) {
                throw new OutOfMemoryError("thrown by the test");
            }
            throw new Unspeakable();
        });
        env.fromSource(source, WatermarkStrategy.noWatermarks(), "Own").sinkTo(new DiscardingSink<>());

        assertThatThrownBy(env::execute)
                .hasMessageContainingAll("Source: Own", outOfHeap ? "OutOfMemoryError" : "Unspeakable");
    }
}
