package dev.headrace.cep.rules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headrace.cep.CEP;
import dev.headrace.cep.Script;
import dev.headrace.cep.Script.Event;
import dev.headrace.datastream.DataStream;
import dev.headrace.datastream.StreamExecutionEnvironment;
import dev.headrace.datastream.connector.DiscardingSink;
import dev.headrace.datastream.connector.PushSource;
import dev.headrace.datastream.eventtime.WatermarkStrategy;
import dev.headrace.datastream.job.Finding;
import dev.headrace.datastream.job.JobClient;
import dev.headrace.types.Types;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(120)
class WatchingTest {
    private final StreamExecutionEnvironment env = StreamExecutionEnvironment.createLocalEnvironment(1);

    private <T> DataStream<T> untimed(Class<T> type, String name) {
        return env.fromSource(new PushSource<>(type), WatermarkStrategy.noWatermarks(), name);
    }

    private void describeJob() {
        CEP.pattern(untimed(Event.class, "patterned").keyBy(Event::key), Script.begin("a"))
                .select(match -> "", Types.STRING)
                .sinkTo(new DiscardingSink<>());
        CEP.pattern(untimed(Event.class, "by the clock"), Script.begin("a"))
                .inProcessingTime()
                .select(match -> "", Types.STRING)
                .sinkTo(new DiscardingSink<>());
        Rules.match(untimed(Event.class, "ruled").keyBy(Event::key), untimed(String.class, "rules"))
                .process((match, out) -> out.collect(""), Types.STRING)
                .sinkTo(new DiscardingSink<>());
    }

    @Test
    void thePlanShowsPatternsAndTheirState() {
        describeJob();
        assertThat(env.explain())
                .contains("Rule Matches", "broadcast exchange", "state \"partial matches\"")
                .doesNotContain("Slow types");
    }

    @Test
    void watermarksAreMissedOnlyForEventsInEventTime() throws Exception {
        describeJob();
        try (JobClient job = env.executeAsync()) {
            while (job.getStats().chains().stream()
                    .anyMatch(chain -> chain.subtasks().get(0).idle().isZero())) {
                Thread.sleep(2);
            }
            List<String> causes = job.diagnose().stream()
                    .filter(found -> found.kind() == Finding.Kind.EVENT_TIME_HELD_BACK)
                    .map(Finding::cause)
                    .toList();

            assertThat(causes)
                    .satisfiesExactly(
                            cause -> assertThat(cause).contains("patterned\" gives no watermarks"),
                            cause -> assertThat(cause).contains("ruled\" gives no watermarks"));
        }
    }
}
