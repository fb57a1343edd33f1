package dev.headrace.datastream.spi.backend;

import dev.headrace.datastream.spi.operator.SnapshotRequest;
import dev.headrace.datastream.spi.snapshot.OperatorSnapshot;
import dev.headrace.datastream.spi.state.StateTables;
import dev.headrace.datastream.state.KeyedStateStore;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** One operator's state, as its host sees it. */
public interface StateBackend extends StateTables {
    /** The most keys that {@link #readAhead} takes at once. */
    int READ_AHEAD = 64;

    /** What {@link #keyedStates} has returned, or null if the operator never asked, and so has no keys. */
    @Nullable
    KeyedStateStore keyedStateStore();

    /**
     * Called once, when the operator and its functions are open and the restored state can still be read. It refuses
     * state that the operator cannot use, and keeps what a function may ask for later.
     */
    void opened() throws IOException;

    /**
     * Says which keys come next, so that the cache misses on their state can overlap. It changes nothing. A key's tag is the
     * number itself if it is a {@code Long}, and otherwise its hash.
     */
    default void readAhead(long[] keyTags, int count) {}

    /** Whether the operator has asked for a table or a timeline. */
    boolean hasTables();

    /** Empties every table and timeline, the wake-ups and the keyed state. No key is current afterwards. */
    void clearKeys();

    /** Freezes all of the operator's state, restored state that it has not asked for yet included. */
    OperatorSnapshot snapshot(SnapshotRequest request) throws IOException;

    /** Called once, after the operator is closed. A snapshot may still be in use. */
    void close() throws IOException;
}
