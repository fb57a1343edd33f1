package dev.headrace.datastream.spi.snapshot;

import java.io.IOException;
import java.io.InputStream;

/** What a {@link KeyedPart} wrote, as far as it concerns one subtask. It can be read while that subtask starts. */
public interface StoredKeyedPart {
    StateHeader header();

    /**
     * Whether the number of key groups has changed. If so, all groups are offered, and the reader must pick out its
     * keys and put them into their new groups.
     */
    boolean isRegrouped();

    /** Offers each group that has entries, ascending. Damage is an exception that names the file. */
    void read(GroupReader reader) throws IOException;

    /** Offers the groups of other subtasks too, for keys whose hash has changed with their type. */
    void readAll(GroupReader reader) throws IOException;

    @FunctionalInterface
    interface GroupReader {
        /** The stream ends with the group, and is valid during this call only. */
        void read(int group, long entries, InputStream bytes) throws IOException;
    }
}
