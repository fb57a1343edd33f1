package dev.headrace.datastream.eventtime;

import static java.util.Objects.requireNonNull;

import java.io.Serializable;

/** How far the splits in a group may run ahead of the slowest, and how often they compare. */
public final class WatermarkAlignmentParams implements Serializable {
    private static final long serialVersionUID = 1L;

    public static final WatermarkAlignmentParams WATERMARK_ALIGNMENT_DISABLED =
            new WatermarkAlignmentParams(Long.MAX_VALUE, "", 1);

    private final long drift;
    private final String group;
    private final long interval;

    public WatermarkAlignmentParams(long maxAllowedDriftMillis, String group, long updateIntervalMillis) {
        if (maxAllowedDriftMillis < 0 || updateIntervalMillis < 1) {
            throw new IllegalArgumentException(
                    "Alignment needs a drift of 0 or more, and an interval of 1 ms or more.");
        }
        drift = maxAllowedDriftMillis;
        this.group = requireNonNull(group, "group");
        interval = updateIntervalMillis;
    }

    public boolean isEnabled() {
        return drift < Long.MAX_VALUE;
    }

    public long getMaxAllowedWatermarkDrift() {
        return drift;
    }

    public String getWatermarkGroup() {
        return group;
    }

    public long getUpdateInterval() {
        return interval;
    }
}
