package dev.headrace.datastream.spi.snapshot;

import java.io.IOException;
import java.io.OutputStream;

/**
 * One piece of keyed state as it was at a checkpoint, in the form that every back end reads.
 *
 * <p><b>Thread:</b> any one at a time, while the task goes on changing its state.
 */
public interface KeyedPart {
    StateHeader header();

    /** The key groups that may have entries, ascending. */
    int[] groups();

    /** Writes a group's entries, leaves the stream open, and returns their number. Called once for each group, ascending. */
    long writeGroup(int group, OutputStream target) throws IOException;
}
