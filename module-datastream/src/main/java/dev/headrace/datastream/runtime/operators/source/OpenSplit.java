package dev.headrace.datastream.runtime.operators.source;

import dev.headrace.datastream.connector.SplitReader;
import dev.headrace.datastream.eventtime.WatermarkGenerator;
import dev.headrace.datastream.runtime.operators.time.TimeTrack;
import java.io.Serializable;

/** A split that is being read, with its own event time. */
final class OpenSplit<T> {
    final Serializable split;
    final SplitReader<T> reader;
    final WatermarkGenerator<T> generator;
    final TimeTrack<T> watermarks;
    final SplitWaits waits;
    /** The split pauses once its watermark is past this. */
    long latestAllowed = Long.MAX_VALUE;

    /** As the source measures it. */
    final double size;
    /** The part of the size that counts as read. */
    double counted;

    OpenSplit(Serializable split, double size, SplitReader<T> reader, TimeTrack<T> watermarks, SplitWaits waits) {
        this.split = split;
        this.size = size;
        this.reader = reader;
        this.watermarks = watermarks;
        this.waits = waits;
        generator = watermarks.generator();
        reader.sendWatermarksTo(watermarks);
    }

    boolean isReady() {
        return !waits.isWaiting() && watermarks.current() <= latestAllowed;
    }
}
