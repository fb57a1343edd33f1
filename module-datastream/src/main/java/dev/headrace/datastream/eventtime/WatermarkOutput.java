package dev.headrace.datastream.eventtime;

/** Takes what a {@link WatermarkGenerator} has to say. */
public interface WatermarkOutput {
    /** Advances event time and ends idleness. A watermark that is not past the last one is ignored. */
    void emitWatermark(Watermark watermark);

    /** Stops this stream from holding back event time downstream. */
    void markIdle();

    void markActive();
}
