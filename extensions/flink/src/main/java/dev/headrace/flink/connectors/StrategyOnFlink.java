package dev.headrace.flink.connectors;

import dev.headrace.datastream.eventtime.WatermarkAlignmentParams;
import java.time.Duration;
import org.apache.flink.api.common.eventtime.TimestampAssigner;
import org.apache.flink.api.common.eventtime.TimestampAssignerSupplier;
import org.apache.flink.api.common.eventtime.Watermark;
import org.apache.flink.api.common.eventtime.WatermarkGenerator;
import org.apache.flink.api.common.eventtime.WatermarkGeneratorSupplier;
import org.apache.flink.api.common.eventtime.WatermarkOutput;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;

/** One of our watermark strategies, applied by a Flink source to each of its splits. */
public final class StrategyOnFlink<T> implements WatermarkStrategy<T> {
    private static final long serialVersionUID = 1L;

    private final dev.headrace.datastream.eventtime.WatermarkStrategy<T> strategy;

    private StrategyOnFlink(dev.headrace.datastream.eventtime.WatermarkStrategy<T> strategy) {
        this.strategy = strategy;
    }

    public static <T> WatermarkStrategy<T> of(dev.headrace.datastream.eventtime.WatermarkStrategy<T> strategy) {
        WatermarkStrategy<T> adapted = new StrategyOnFlink<>(strategy);
        WatermarkAlignmentParams alignment = strategy.getAlignmentParameters();
        return alignment.isEnabled()
                ? adapted.withWatermarkAlignment(
                        alignment.getWatermarkGroup(),
                        Duration.ofMillis(alignment.getMaxAllowedWatermarkDrift()),
                        Duration.ofMillis(alignment.getUpdateInterval()))
                : adapted;
    }

    @Override
    public TimestampAssigner<T> createTimestampAssigner(TimestampAssignerSupplier.Context context) {
        return strategy.createTimestampAssigner(
                new dev.headrace.datastream.eventtime.TimestampAssignerSupplier.Context() {})::extractTimestamp;
    }

    @Override
    public WatermarkGenerator<T> createWatermarkGenerator(WatermarkGeneratorSupplier.Context context) {
        var generator = strategy.createWatermarkGenerator(() -> context.getInputActivityClock()::relativeTimeNanos);
        return new WatermarkGenerator<>() {
            @Override
            public void onEvent(T event, long timestamp, WatermarkOutput output) {
                generator.onEvent(event, timestamp, new Relay(output));
            }

            @Override
            public void onPeriodicEmit(WatermarkOutput output) {
                generator.onPeriodicEmit(new Relay(output));
            }
        };
    }

    private record Relay(WatermarkOutput output) implements dev.headrace.datastream.eventtime.WatermarkOutput {
        @Override
        public void emitWatermark(dev.headrace.datastream.eventtime.Watermark watermark) {
            output.emitWatermark(new Watermark(watermark.getTimestamp()));
        }

        @Override
        public void markIdle() {
            output.markIdle();
        }

        @Override
        public void markActive() {
            output.markActive();
        }
    }
}
