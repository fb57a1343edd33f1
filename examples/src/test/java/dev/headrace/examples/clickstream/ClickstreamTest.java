package dev.headrace.examples.clickstream;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headrace.datastream.StreamExecutionEnvironment;
import dev.headrace.datastream.connector.RateLimiterStrategy;
import java.util.List;
import org.junit.jupiter.api.Test;

class ClickstreamTest {
    @Test
    void everyClickIsInASessionOrReportedLate() throws Exception {
        StreamExecutionEnvironment env = StreamExecutionEnvironment.getExecutionEnvironment();
        env.getConfig().setAutoWatermarkInterval(1);

        List<String> lines = Clickstream.report(
                        Clickstream.clicks(env, new Visitors(0, 1), 20_000, RateLimiterStrategy.noOp()))
                .executeAndCollect(Integer.MAX_VALUE);

        long inSessions = lines.stream()
                .filter(line -> line.contains("  sessions  "))
                .mapToLong(line -> Long.parseLong(line.replaceAll(".*with (\\d+) clicks.*", "$1")))
                .sum();
        assertThat(inSessions
                        + lines.stream()
                                .filter(line -> line.contains("  late  "))
                                .count())
                .isEqualTo(20_000);
        assertThat(lines).anyMatch(line -> line.matches(".*top 20 s  /\\S* \\d+, /\\S* \\d+, /\\S* \\d+"));
    }
}
