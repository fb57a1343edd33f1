package dev.headrace.datastream.runtime.monitor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headrace.datastream.job.ChainStats;
import dev.headrace.datastream.job.JobID;
import dev.headrace.datastream.job.JobStats;
import dev.headrace.datastream.job.JobStatus;
import dev.headrace.datastream.job.MemoryStats;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Duration;
import java.time.Instant;
import java.util.Iterator;
import java.util.List;
import java.util.OptionalDouble;
import org.junit.jupiter.api.Test;

class ProgressBarTest {
    private final StringWriter terminal = new StringWriter();

    private static JobStats at(int second, long records, OptionalDouble progress, int restarts) {
        ChainStats.Subtask reader =
                new ChainStats.Subtask(0, true, records, 0, 0, 0, Duration.ZERO, Duration.ZERO, Duration.ZERO);
        return new JobStats(
                new JobID(),
                "job",
                JobStatus.RUNNING,
                Instant.EPOCH,
                Duration.ofSeconds(second),
                List.of(new ChainStats(0, "source", true, List.of(), List.of(reader))),
                List.of(),
                new CheckpointLog().stats(false),
                new MemoryStats(0, 0, 0, 0, 0, 0),
                progress,
                restarts,
                null);
    }

    private ProgressBar drawn(JobStats... moments) {
        Iterator<JobStats> next = List.of(moments).iterator();
        ProgressBar bar = new ProgressBar(next::next, new PrintWriter(terminal));
        while (next.hasNext()) {
            assertThat(bar.draw()).isTrue();
        }
        return bar;
    }

    @Test
    void showsRateAndTimeLeftAndLeavesABlankLine() {
        drawn(
                        at(1, 0, OptionalDouble.of(0), 0),
                        at(31, 45_000_000, OptionalDouble.of(0.25), 0),
                        at(40, 0, OptionalDouble.of(0), 1),
                        at(42, 1_000, OptionalDouble.of(0.5), 1),
                        at(44, 2_000, OptionalDouble.of(1), 1))
                .close();

        List<String> lines = List.of(terminal.toString().split("\r"));
        assertThat(lines.stream().map(String::strip))
                .containsExactly(
                        "[------------------------] 0%",
                        "[######------------------] 25%  1.5M records/s  1 min 30 s left",
                        "[------------------------] 0%",
                        "[############------------] 50%  500 records/s  2 s left",
                        "[########################] 100%  finishing",
                        "");
        for (int i = 1; i < lines.size(); i++) {
            assertThat(lines.get(i))
                    .hasSizeGreaterThanOrEqualTo(lines.get(i - 1).strip().length());
        }
    }

    @Test
    void writesNothingForAJobThatCannotTell() {
        drawn(at(1, 5, OptionalDouble.empty(), 0), at(2, 9, OptionalDouble.empty(), 0))
                .close();

        assertThat(terminal.toString()).isEmpty();
    }

    @Test
    void drawsNoMoreOnceClosed() {
        ProgressBar bar = new ProgressBar(() -> at(1, 5, OptionalDouble.of(0.5), 0), new PrintWriter(terminal));
        bar.close();

        assertThat(bar.draw()).isFalse();
        assertThat(terminal.toString()).isEmpty();
    }
}
