package dev.headrace.datastream.runtime.operators.source;

import dev.headrace.datastream.eventtime.Watermark;
import dev.headrace.datastream.eventtime.WatermarkOutput;
import org.jspecify.annotations.Nullable;

/**
 * The time of a split while others wait for their turn. Its end and its idleness say nothing of those.
 *
 * @param later null unless they are known to be later, so that its watermarks hold for them too
 */
record EarlierSplit(@Nullable WatermarkOutput later) implements WatermarkOutput {
    @Override
    public void emitWatermark(Watermark watermark) {
        if (later != null && watermark.getTimestamp() != Long.MAX_VALUE) {
            later.emitWatermark(watermark);
        }
    }

    @Override
    public void markIdle() {}

    @Override
    public void markActive() {}
}
