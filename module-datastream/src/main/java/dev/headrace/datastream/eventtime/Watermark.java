package dev.headrace.datastream.eventtime;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** The claim that no more records are to come with a timestamp at or before this one. */
public final class Watermark implements Serializable {
    private static final long serialVersionUID = 1L;

    /** The end of event time, which follows the last record of a bounded source. */
    public static final Watermark MAX_WATERMARK = new Watermark(Long.MAX_VALUE);

    private final long timestamp;

    public Watermark(long timestamp) {
        this.timestamp = timestamp;
    }

    public long getTimestamp() {
        return timestamp;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Watermark that && timestamp == that.timestamp;
    }

    @Override
    public int hashCode() {
        return Long.hashCode(timestamp);
    }

    @Override
    public String toString() {
        return "Watermark @ " + timestamp;
    }
}
