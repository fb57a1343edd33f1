package dev.headrace.files.sink;

import java.io.IOException;
import java.io.Serializable;

/** Decides when a file is complete. */
public interface RollingPolicy<T, B> extends Serializable {
    boolean shouldRollOnCheckpoint(PartFileInfo<B> part) throws IOException;

    /** Asked before the record is written; if true, the record starts a new file. */
    boolean shouldRollOnEvent(PartFileInfo<B> part, T element) throws IOException;

    /** Asked at the sink's bucket check interval. */
    boolean shouldRollOnProcessingTime(PartFileInfo<B> part, long currentTime) throws IOException;
}
