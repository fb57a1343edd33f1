package dev.headrace.datastream;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Buffers are sized from the plan, so a wide job needs no memory settings. */
class WideJobTest {
    private static final long COUNT = 300_000;

    @Test
    void fourShufflesAtParallelism64RunOnTheDefaultHeap() throws Exception {
        assertThat(Wide.sum()).isEqualTo(COUNT * (COUNT + 1) / 2);
    }

    @Test
    @Tag("slow")
    void andOnASmallOne(@TempDir Path folder) throws Exception {
        assertThat(SmallHeap.run(Wide.class, 48, folder))
                .isEqualToIgnoringNewLines(String.valueOf(COUNT * (COUNT + 1) / 2));
    }

    static final class Wide {
        private Wide() {}

        static long sum() throws Exception {
            try (Stream<Long> results = StreamExecutionEnvironment.createLocalEnvironment(64)
                    .fromSequence(1, COUNT)
                    .rebalance()
                    .map(n -> n + " is padded to fill some buffers")
                    .keyBy(text -> text)
                    .map(text -> Long.parseLong(text.substring(0, text.indexOf(' '))))
                    .shuffle()
                    .map(n -> n)
                    .keyBy(n -> n % 1000)
                    .map(n -> n)
                    .executeAndCollect()
                    .stream()) {
                return results.mapToLong(n -> n).sum();
            }
        }

        public static void main(String[] args) throws Exception {
            System.out.println(sum());
        }
    }
}
