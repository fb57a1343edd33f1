package dev.headrace.datastream.connector;

import java.util.concurrent.ScheduledFuture;

/** A clock, and timers that run on the subtask's thread between two records. A batching writer flushes from one. */
public interface ProcessingTimeService {
    long getCurrentProcessingTime();

    /** Any thread may call this. Timers that are still pending when the input ends do not fire. */
    ScheduledFuture<?> registerTimer(long time, ProcessingTimeCallback callback);

    /** What a timer does. */
    @FunctionalInterface
    interface ProcessingTimeCallback {
        void onProcessingTime(long time) throws Exception;
    }
}
