package dev.headrace.datastream;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headrace.datastream.config.Configuration;
import dev.headrace.datastream.job.JobExecutionException;
import dev.headrace.datastream.runtime.storage.FaultyDisk;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class DiskFaultsTest {
    private static final long RECORDS = 200;
    // Past the first checkpoint's steps, and those of the second, which also removes the first.
    private static final int STEPS = 44;

    @TempDir
    Path root;

    /** The job restarts by itself where the disk lets it, and is otherwise run again, as after a reboot. */
    @ParameterizedTest
    @EnumSource(names = "STALL", mode = EnumSource.Mode.EXCLUDE)
    void aFaultAtAnyStepOfACheckpointLosesAndDoublesNothing(FaultyDisk.Fault fault) throws Exception {
        try (CapturedLog log = new CapturedLog()) {
            for (int step = 0; step < STEPS; step++) {
                Ledger ledger = new Ledger();
                Path directory = root.resolve("run" + step);
                boolean finished = false;
                try (FaultyDisk disk = new FaultyDisk(fault, step)) {
                    try {
                        run(2, directory, ledger);
                        finished = true;
                    } catch (JobExecutionException e) {
                        assertThat(e).hasStackTraceContaining(directory.toString());
                    }
                    assertThat(disk.hasFailed()).isTrue();
                }
                if (!finished) {
                    try (FaultyDisk healthy = new FaultyDisk(fault, Integer.MAX_VALUE)) {
                        run(1 + step % 3, directory, ledger);
                        assertThat(healthy.hasFailed()).isFalse();
                    }
                }
                assertThat(ledger.lines()).as("step %d", step).isEqualTo(RecoveryJobs.expectedReport(RECORDS));
            }
            assertThat(log.messages()).anyMatch(message -> message.contains("resumes from checkpoint"));
        }
    }

    private static void run(int parallelism, Path directory, Ledger ledger) throws Exception {
        StreamExecutionEnvironment env = RecoveryJobs.restarting(parallelism, 2);
        env.configure(Configuration.fromMap(Map.of("execution.checkpointing.dir", directory.toString())));
        RecoveryJobs.report(new SteppedSource(RECORDS, 2, 20).in(env)).sinkTo(ledger.sink());
        env.execute();
    }
}
