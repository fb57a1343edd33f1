package dev.headrace.datastream;

import static dev.headrace.datastream.RecoveryJobs.assertNoThreadsLeft;
import static dev.headrace.datastream.RecoveryJobs.environment;
import static dev.headrace.datastream.RecoveryJobs.restarting;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headrace.datastream.async.AsyncFunction;
import dev.headrace.datastream.async.ResultFuture;
import dev.headrace.datastream.config.Configuration;
import dev.headrace.datastream.connector.DiscardingSink;
import dev.headrace.datastream.functions.SharedHandle;
import dev.headrace.datastream.job.JobClient;
import dev.headrace.datastream.job.JobStatus;
import dev.headrace.datastream.runtime.storage.FaultyDisk;
import dev.headrace.memory.WorkFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** However a job fails, it ends and says so. */
@Timeout(60)
class FailuresTest {
    private static final String DIRECTORY = "execution.checkpointing.dir";

    private final CapturedLog log = new CapturedLog();

    @TempDir
    Path folder;

    @AfterEach
    void nothingIsLeftRunning() throws InterruptedException {
        log.close();
        assertNoThreadsLeft();
    }

    @SuppressWarnings("OverrideThrowableToString")
    private static final class Unprintable extends RuntimeException {
        private static final long serialVersionUID = 1L;

        @Override
        public String getMessage() {
            throw new NullPointerException();
        }
    }

    @ParameterizedTest
    @CsvSource({"1, 0", "2, 0", "2, 1"})
    void anExceptionThatCannotBePrintedStillFailsTheJob(int parallelism, int restarts) throws Exception {
        StreamExecutionEnvironment env = restarting(parallelism, restarts);
        env.fromSequence(1, 1000)
                .map(n -> {
                    if (n == 100) {
                        throw new Unprintable();
                    }
                    return n;
                })
                .name("orders")
                .keyBy(n -> n)
                .sinkTo(new DiscardingSink<>());
        JobClient job = env.executeAsync();

        Throwable failure = job.getJobExecutionResult()
                .handle((result, thrown) -> thrown.getCause())
                .get();
        assertThat(failure.getMessage()).contains("orders", "Unprintable");
        assertThat(failure.getCause().getClass()).isEqualTo(Unprintable.class);
        assertThat(job.getStats().lastFailure().stackTrace()).contains("FailuresTest");
        assertThat(log.await("has failed")).contains("orders", "Unprintable");
    }

    @Test
    void aFailureIsLoggedOnlyWhereNoCallerWaitsForIt() throws Exception {
        StreamExecutionEnvironment env = environment(1);
        env.fromData("seven").map(Long::parseLong).print();
        assertThatThrownBy(env::execute).hasMessageContaining("seven");
        env.fromData("eight").map(Long::parseLong).print();
        env.executeAsync("unwatched");

        assertThat(log.await("unwatched")).contains("NumberFormatException", "eight");
        assertThat(log.messages()).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource({"false, 0", "true, 1"})
    void aLinkageErrorIsNeverRetriedAndAFullHeapOnce(boolean heap, int restarts) throws Exception {
        StreamExecutionEnvironment env = restarting(1, 5);
        env.fromSequence(1, 1)
                .filter(n -> {
                    throw heap ? new OutOfMemoryError("Java heap space") : new NoSuchMethodError("poll");
                })
                .print();
        JobClient job = env.executeAsync();

        assertThatThrownBy(job.getJobExecutionResult()::get).hasRootCauseInstanceOf(Error.class);
        assertThat(job.getStats().restarts()).isEqualTo(restarts);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aRestartWithoutTheCheckpointsFailsInsteadOfRepeatingOutput(boolean wholeFolder) throws Exception {
        StreamExecutionEnvironment env = restarting(1, 1).enableCheckpointing(3_600_000);
        env.configure(
                Configuration.fromMap(Map.of(DIRECTORY, folder.resolve("kept").toString())));
        SharedHandle<CountDownLatch> removed = SharedHandle.of(new CountDownLatch(1));
        Ledger ledger = new Ledger();
        new SteppedSource(100, 1, 10)
                .in(env)
                .map(n -> {
                    if (n == 10) {
                        removed.get().await();
                        throw new IOException("a passing fault");
                    }
                    return "line " + n;
                })
                .sinkTo(ledger.sink());
        JobClient job = env.executeAsync();
        Watching.statsWhen(job, stats -> stats.chains().get(0).recordsIn() == 10);
        job.triggerSavepoint(folder.toString()).get();
        try (Stream<Path> all = Files.walk(folder.resolve("kept"), 2)) {
            for (Path path : all.filter(path -> path.getFileName().toString().startsWith("chk-"))
                    .toList()) {
                WorkFolder.delete(wholeFolder ? path.getParent() : path);
            }
        }
        removed.get().countDown();

        assertThatThrownBy(job.getJobExecutionResult()::get)
                .hasMessageContaining("Checkpoint 1 has been removed from " + folder);
        assertThat(ledger.lines()).doesNotHaveDuplicates();
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 5, 9, 14})
    void closingReturnsThoughTheStorageStalls(int step) throws Exception {
        try (FaultyDisk disk = new FaultyDisk(FaultyDisk.Fault.STALL, step + 1)) {
            JobClient job = stalling("1 h").executeAsync();
            while (!disk.hasFailed()) {
                Thread.sleep(1);
            }
            job.close();
            assertThat(job.getJobStatus()).isCompletedWithValue(JobStatus.CANCELED);
        }
    }

    @Test
    void aJobFailsIfItsStorageStallsTheCoordinator() throws Exception {
        try (FaultyDisk disk = new FaultyDisk(FaultyDisk.Fault.STALL, 2)) {
            assertThatThrownBy(stalling("200 ms")::execute).hasMessageContaining("storage has not answered");
            assertThat(disk.hasFailed()).isTrue();
        }
    }

    private StreamExecutionEnvironment stalling(String timeout) {
        StreamExecutionEnvironment env = environment(
                        1,
                        DIRECTORY,
                        folder,
                        "task.cancellation.timeout",
                        "50 ms",
                        "execution.checkpointing.timeout",
                        timeout)
                .enableCheckpointing(1);
        new SteppedSource(Long.MAX_VALUE, 1, 1).in(env).sinkTo(new DiscardingSink<>());
        return env;
    }

    @Test
    void anAsyncTimeOutThatCompletesNothingIsNamed() throws Exception {
        StreamExecutionEnvironment env = environment(1);
        AsyncDataStream.orderedWait(env.fromData(1), new OnlyLogs(), 1, TimeUnit.MILLISECONDS, 10)
                .print();
        try (JobClient job = env.executeAsync()) {
            assertThat(log.await("timed out")).contains("OnlyLogs.timeout");
            assertThat(job.getJobStatus()).isCompletedWithValue(JobStatus.RUNNING);
        }
    }

    private static final class OnlyLogs implements AsyncFunction<Integer, String> {
        private static final long serialVersionUID = 1L;

        @Override
        public void asyncInvoke(Integer number, ResultFuture<String> result) {}

        @Override
        public void timeout(Integer number, ResultFuture<String> result) {}
    }
}
