package dev.headrace.flink;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headrace.datastream.DataStream;
import dev.headrace.datastream.rich.RichMapFunction;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class AdaptiveSchedulerTest {
    @AfterAll
    static void stopFlink() throws Exception {
        TestCluster.stop();
    }

    @BeforeAll
    static void startFlink() throws Exception {
        TestCluster.flink(Map.of(
                "jobmanager.scheduler", "adaptive",
                "jobmanager.adaptive-scheduler.submission.resource-stabilization-timeout", "1s"));
    }

    @Test
    void runsABatchAtTheJobsOwnParallelism() throws Exception {
        DataStream<Long> numbers =
                TestCluster.onFlink(3, "execution.runtime-mode", "BATCH").fromSequence(1, 100_000);
        DataStream<Long> everywhere = numbers.broadcast().map(number -> 1L);
        DataStream<Long> chosen = numbers.partitionCustom((number, count) -> count - 1, number -> number)
                .map(new SubtaskIndex());

        assertThat(everywhere
                        .union(chosen)
                        .keyBy(number -> number)
                        .reduce(Long::sum)
                        .executeAndCollect(9))
                .containsExactlyInAnyOrder(300_000L, 200_000L);
    }

    @Test
    void followsTheParallelismThatFlinkChooses() throws Exception {
        DataStream<String> sums = TestCluster.onFlink(9)
                .fromSequence(0, 9_999)
                .keyBy(number -> number % 100)
                .countWindow(100)
                .reduce(Long::sum)
                .map(new WithParallelism())
                .map(line -> line)
                .startNewChain();

        assertThat(sums.executeAndCollect(1000))
                .containsExactlyInAnyOrderElementsOf(LongStream.range(0, 100)
                        .mapToObj(key -> (495_000 + 100 * key) + " of fewer")
                        .toList());
    }

    private static final class SubtaskIndex extends RichMapFunction<Long, Long> {
        private static final long serialVersionUID = 1L;

        @Override
        public Long map(Long value) {
            return (long) getRuntimeContext().getTaskInfo().getIndexOfThisSubtask();
        }
    }

    private static final class WithParallelism extends RichMapFunction<Long, String> {
        private static final long serialVersionUID = 1L;

        @Override
        public String map(Long value) {
            return value
                    + (getRuntimeContext().getTaskInfo().getNumberOfParallelSubtasks() < 9 ? " of fewer" : " of 9");
        }
    }
}
