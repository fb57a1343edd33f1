package dev.headrace.datastream.runtime.operators.source;

import dev.headrace.datastream.eventtime.Watermark;
import dev.headrace.datastream.eventtime.WatermarkOutput;

/** Ignores the time of a split while others wait to be opened. */
final class HeldBack implements WatermarkOutput {
    @Override
    public void emitWatermark(Watermark watermark) {}

    @Override
    public void markIdle() {}

    @Override
    public void markActive() {}
}
