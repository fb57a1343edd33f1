package dev.headrace.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headrace.datastream.windowing.ContinuousEventTimeTrigger;
import dev.headrace.datastream.windowing.ContinuousProcessingTimeTrigger;
import dev.headrace.datastream.windowing.TumblingEventTimeWindows;
import dev.headrace.datastream.windowing.TumblingProcessingTimeWindows;
import dev.headrace.types.Types;
import java.time.Duration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A continuous trigger whose intervals go by another clock than its window. */
class ContinuousTriggerTest {
    private final JobDriver job = new JobDriver();
    private final TestInput<Long> sales = job.input(Long.class);
    private final TestOutput<Long> sums = job.output();

    @AfterEach
    void close() {
        job.close();
    }

    @ParameterizedTest
    @ValueSource(longs = {0, 5000})
    void anEventTimeWindowFiresByTheClockAndAtItsEnd(long lateness) {
        job.advanceClock(Duration.ofDays(1));
        job.start(env -> sums.record(sales.stream()
                .keyBy(sale -> 0, Types.INT)
                .window(TumblingEventTimeWindows.of(Duration.ofSeconds(10)))
                .allowedLateness(Duration.ofMillis(lateness))
                .trigger(ContinuousProcessingTimeTrigger.of(Duration.ofSeconds(1)))
                .reduce(Long::sum)));
        sales.sendAt(1, 1L);
        job.advanceClock(Duration.ofMillis(1001));
        sales.sendAt(2, 1L);
        job.advanceClock(Duration.ofSeconds(1));
        sales.sendAt(3, 1L);
        job.advanceWatermark(9_999);
        job.advanceClock(Duration.ofSeconds(5));
        job.finish();

        assertThat(sums.take()).containsExactly(1L, 2L, 3L);
    }

    @Test
    void aProcessingTimeWindowFiresByTheWatermarkAndAtItsEnd() {
        job.start(env -> sums.record(sales.stream()
                .keyBy(sale -> 0, Types.INT)
                .window(TumblingProcessingTimeWindows.of(Duration.ofSeconds(10)))
                .trigger(ContinuousEventTimeTrigger.of(Duration.ofSeconds(1)))
                .reduce(Long::sum)));
        sales.sendAt(50_001, 1L);
        job.advanceWatermark(51_000);
        sales.sendAt(51_001, 1L);
        job.advanceClock(Duration.ofSeconds(10));
        sales.sendAt(51_002, 5L);
        job.finish();

        assertThat(sums.take()).containsExactly(1L, 2L, 5L, 5L);
    }
}
