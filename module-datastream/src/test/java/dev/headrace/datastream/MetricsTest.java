package dev.headrace.datastream;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headrace.datastream.accumulators.Histogram;
import dev.headrace.datastream.metrics.DescriptiveStatisticsHistogram;
import dev.headrace.datastream.metrics.MeterView;
import dev.headrace.datastream.metrics.MetricGroup;
import dev.headrace.datastream.rich.RichMapFunction;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class MetricsTest {
    @Test
    void aNameGivesTheSameCounterEachTime() throws Exception {
        List<String> results = Play.environment(1)
                .fromData("a", "b", "a")
                .map(new RichMapFunction<String, String>() {
                    @Override
                    public String map(String page) {
                        MetricGroup group = getRuntimeContext().getMetricGroup().addGroup("page", page);
                        group.counter("hits").inc();
                        return group.getMetricIdentifier("hits") + "="
                                + group.counter("hits").getCount();
                    }
                })
                .name("Count")
                .executeAndCollect("Shop", 3);

        assertThat(results)
                .containsExactly(
                        "Shop.Count.0.page.a.hits=1", "Shop.Count.0.page.b.hits=1", "Shop.Count.0.page.a.hits=2");
    }

    @Test
    void aMeterForgetsWhatIsOlderThanItsSpan() {
        MeterView meter = new MeterView(10);

        assertThat(LongStream.of(100, 50, 0, 0).mapToObj(events -> {
                    meter.markEvent(events);
                    meter.update();
                    return meter.getRate();
                }))
                .containsExactly(10.0, 15.0, 5.0, 0.0);
    }

    @Test
    void bothHistogramsDescribeTheirValues() {
        for (Histogram histogram : List.of(new Histogram(), new DescriptiveStatisticsHistogram(4))) {
            assertThat(histogram.getStatistics().getQuantile(0.5)).isNaN();
            LongStream.of(7, 1, 7, 3).forEach(histogram::update);

            assertThat(histogram.getCount()).isEqualTo(4);
            assertThat(histogram.getStatistics().getValues()).containsExactly(1, 3, 7, 7);
            assertThat(histogram.getStatistics().getQuantile(0.5)).isEqualTo(5);
            assertThatThrownBy(() -> histogram.getStatistics().getQuantile(99)).hasMessageContaining("from 0 to 1");
        }
    }
}
