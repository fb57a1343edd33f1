package dev.headrace.datastream.connector;

import dev.headrace.datastream.eventtime.Watermark;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Writes the records of one subtask, on that subtask's thread. It may keep the records that it is given. */
@SuppressWarnings("try") // Closing may throw anything, as it may in a rich function.
public interface SinkWriter<T> extends AutoCloseable {
    void write(T element, Context context) throws IOException, InterruptedException;

    default void writeWatermark(Watermark watermark) throws IOException, InterruptedException {}

    /** The input has stopped, or resumed, holding back event time. */
    default void writeIdleness(boolean idle) throws IOException, InterruptedException {}

    /** The subtask has run dry, or has been busy for the buffer time-out: the moment to start sending a part-filled batch. */
    default void onPause() throws IOException, InterruptedException {}

    /** Pushes out whatever is buffered. It is called for each checkpoint, and with true after the last record. */
    void flush(boolean endOfInput) throws IOException, InterruptedException;

    /** Called once, however the job ends. */
    @Override
    void close() throws Exception;

    /** About the record being written; valid during that call only. */
    interface Context {
        long currentWatermark();

        /** The record's event time, or null if it has none. */
        @Nullable
        Long timestamp();
    }
}
