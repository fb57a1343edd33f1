package dev.headrace.dashboard;

import static java.time.Duration.ZERO;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headrace.datastream.job.ChainStats;
import dev.headrace.datastream.job.CheckpointStats;
import dev.headrace.datastream.job.JobID;
import dev.headrace.datastream.job.JobStats;
import dev.headrace.datastream.job.JobStatus;
import dev.headrace.datastream.job.MemoryStats;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.OptionalDouble;
import org.junit.jupiter.api.Test;

class HistoryTest {
    /** A source of two subtasks. The second has read everything, and was busy for a millisecond for each record. */
    private static JobStats reading(int second, long records, int restarts) {
        List<ChainStats.Subtask> subtasks = List.of(
                new ChainStats.Subtask(0, true, 0, 0, 0, 0, ZERO, ZERO, ZERO),
                new ChainStats.Subtask(1, true, records, 0, 0, 0, ofMillis(records), ZERO, ZERO));
        return new JobStats(
                new JobID(1, 2),
                "Job",
                JobStatus.RUNNING,
                Instant.ofEpochSecond(second),
                Duration.ofSeconds(second),
                List.of(new ChainStats(1, "Source", true, List.of(), subtasks)),
                List.of(),
                new CheckpointStats(false, 0, 0, List.of(), null, null),
                new MemoryStats(0, 0, 0, 0, 0, 0),
                OptionalDouble.empty(),
                restarts,
                null);
    }

    @Test
    void keepsOnlyTheNewestPoints() {
        History history = new History(reading(0, 0, 0));
        for (int second = 1; second <= 1000; second++) {
            history.add(reading(second, second * 250L, 0));
        }

        assertThat(history.points()).hasSize(600).allMatch(point -> point.read() == 250);
        assertThat(history.points().get(0).time()).isEqualTo(401_000);
    }

    @Test
    void ratesBeginAgainAtARestartAndSharesAreThoseOfTheBusiestSubtask() {
        History history = new History(reading(0, 0, 0));
        history.add(reading(10, 9000, 0));
        history.add(reading(11, 100, 1));
        history.add(reading(13, 600, 1));

        JobView.Chain source =
                JobView.of(history.recent(), null, List.of()).chains().get(0);

        assertThat(history.points()).extracting(History.Point::read).containsExactly(900.0, 0.0, 250.0);
        assertThat(source.rate()).isEqualTo(250);
        assertThat(source.busy()).isEqualTo(0.25);
    }
}
