package dev.headrace.datastream.eventtime;

/** Derives watermarks from the records of one split, or of one subtask. */
public interface WatermarkGenerator<T> {
    /** Called after each record has been passed on. */
    void onEvent(T event, long eventTimestamp, WatermarkOutput output);

    /** Called at the job's watermark interval. */
    void onPeriodicEmit(WatermarkOutput output);
}
