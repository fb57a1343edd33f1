package dev.headrace.datastream.spi.operator;

import dev.headrace.datastream.job.MetricReading;
import java.util.ArrayList;
import java.util.List;

/** What one subtask's operator shows of itself at one moment. Whoever asks owns it, and it keeps no state alive. */
public final class Vitals {
    /** Whether it, or a function of its, is in the middle of opening. */
    public boolean opening;

    public long lateRecords;
    public long rejectedRecords;
    public List<MetricReading> metrics = List.of();

    /** Whether its watermarks are its own, and not those of its input. */
    public boolean makesTime;

    public long watermark = Long.MIN_VALUE;
    public final List<Track> tracks = new ArrayList<>();
    /** Whether it has windows, timers or patterns that wait for the watermark. */
    public boolean awaitsEventTime;
    /** Whether it has output that the next checkpoint will commit. */
    public boolean awaitsCheckpoint;

    // Of a source.
    public long recordsRead;
    /** Those that wait for their turn, and hold event time back until then. */
    public int unopenedSplits;
    /** In the source's own unit, or negative if it cannot tell. */
    public double inputSize = -1;

    public double inputRead;

    public Vitals() {}

    /**
     * The event time of a split or a subtask.
     *
     * @param silent whether its strategy gives no watermarks
     * @param stillMillis how long its watermark has not moved
     */
    public record Track(String kind, Object subject, long watermark, boolean idle, boolean silent, long stillMillis) {}
}
