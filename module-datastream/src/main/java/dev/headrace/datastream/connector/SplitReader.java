package dev.headrace.datastream.connector;

import dev.headrace.datastream.eventtime.TimestampAssigner;
import dev.headrace.datastream.eventtime.WatermarkOutput;
import java.io.Closeable;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * A cursor over the records of one split.
 *
 * <p><b>Thread:</b> all calls come on the subtask's thread, which also runs its timers, so none should wait for data.
 * A reader with nothing at hand answers false and completes {@link #whenAvailable} later.
 */
public interface SplitReader<T> extends Closeable {
    /** Called first. A split that carries watermarks of its own emits them here, from {@link #advance}. */
    default void sendWatermarksTo(WatermarkOutput output) {}

    /** Moves to the next record, if there is one at hand. */
    boolean advance() throws Exception;

    /** The record moved to, asked for once. The object may be reused for the next. */
    T current() throws Exception;

    /** The time that the split itself gives the current record. */
    default long currentTimestamp() {
        return TimestampAssigner.NO_TIMESTAMP;
    }

    /** An estimate from 0 to 1, asked between runs of records if the source knows {@link Source#sizeOf} the split. */
    default double fractionRead() throws IOException {
        return 0;
    }

    /** Asked after {@link #advance} answered false: a future that completes when it is worth trying again, or null if the split has ended. */
    default @Nullable CompletableFuture<?> whenAvailable() {
        return null;
    }

    /**
     * Called when the job is drained. A reader that holds records which cannot be read again answers true, gives them,
     * and then ends. Any other is closed at once.
     */
    default boolean windDown() {
        return false;
    }

    @Override
    default void close() throws IOException {}
}
