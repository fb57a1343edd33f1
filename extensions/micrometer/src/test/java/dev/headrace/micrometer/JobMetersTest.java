package dev.headrace.micrometer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headrace.datastream.StreamExecutionEnvironment;
import dev.headrace.datastream.connector.DiscardingSink;
import dev.headrace.datastream.connector.PushSource;
import dev.headrace.datastream.eventtime.WatermarkStrategy;
import dev.headrace.datastream.job.JobClient;
import dev.headrace.datastream.rich.RichMapFunction;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(120)
class JobMetersTest {
    private final MeterRegistry registry = new SimpleMeterRegistry();

    private static JobClient start(PushSource<String> regions) throws Exception {
        StreamExecutionEnvironment env =
                StreamExecutionEnvironment.getExecutionEnvironment().setParallelism(1);
        env.fromSource(regions, WatermarkStrategy.noWatermarks(), "regions")
                .map(new CountByRegion())
                .name("count")
                .sinkTo(new DiscardingSink<>());
        return env.executeAsync("orders");
    }

    private static final class CountByRegion extends RichMapFunction<String, String> {
        private static final long serialVersionUID = 1L;

        @Override
        public String map(String region) {
            getRuntimeContext()
                    .getMetricGroup()
                    .addGroup("region", region)
                    .counter("orders")
                    .inc();
            return region;
        }
    }

    @Test
    void metersFollowTheJobAndLeaveWithIt() throws Exception {
        PushSource<String> regions = new PushSource<>(String.class);
        try (JobClient job = start(regions)) {
            JobMeters meters = new JobMeters(job);
            meters.bindTo(registry);
            FunctionCounter read = registry.get("headrace.records.in")
                    .tag("job.name", "orders")
                    .functionCounter();
            assertThat(read.count()).isZero();

            regions.push("north");
            regions.push("south");
            regions.push("north");
            while (read.count() < 3) {
                Thread.sleep(5);
            }
            meters.refresh();
            assertThat(registry.get("headrace.user.orders")
                            .tags("region", "north", "operator", "count", "subtask", "0")
                            .gauge()
                            .value())
                    .isEqualTo(2);

            regions.close();
            job.getJobExecutionResult().get();
            while (!registry.getMeters().isEmpty()) {
                Thread.sleep(5);
            }
            meters.bindTo(registry);
            assertThat(registry.getMeters()).isEmpty();
        }
    }

    @Test
    void twoJobsOfOneNameKeepTheirOwnMeters() throws Exception {
        try (JobClient first = start(new PushSource<>(String.class));
                JobClient second = start(new PushSource<>(String.class));
                JobMeters staying = new JobMeters(second)) {
            staying.bindTo(registry);
            try (JobMeters leaving = new JobMeters(first)) {
                leaving.bindTo(registry);
                assertThat(registry.get("headrace.records.in").meters()).hasSize(2);
            }

            assertThat(registry.getMeters())
                    .isNotEmpty()
                    .allMatch(meter ->
                            second.getJobID().toString().equals(meter.getId().getTag("job.id")));
        }
    }
}
