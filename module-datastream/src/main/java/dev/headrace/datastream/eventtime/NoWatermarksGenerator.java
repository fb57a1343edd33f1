package dev.headrace.datastream.eventtime;

/** Never advances event time, so that windows fire only when the input ends. */
public final class NoWatermarksGenerator<T> implements WatermarkGenerator<T> {
    public NoWatermarksGenerator() {}

    @Override
    public void onEvent(T event, long eventTimestamp, WatermarkOutput output) {}

    @Override
    public void onPeriodicEmit(WatermarkOutput output) {}
}
