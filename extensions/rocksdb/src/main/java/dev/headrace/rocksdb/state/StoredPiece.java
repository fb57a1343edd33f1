package dev.headrace.rocksdb.state;

import dev.headrace.datastream.spi.backend.format.StateKind;
import dev.headrace.datastream.spi.snapshot.StateHeader;
import dev.headrace.rocksdb.store.Range;
import org.jspecify.annotations.Nullable;

/**
 * One named piece of state in a database, as it was at some moment.
 *
 * @param parked whether the range has entries of the portable form, which wait for a function to describe their state
 */
record StoredPiece(
        StateHeader header,
        boolean parked,
        Range range,
        @Nullable Range wakeUps,
        @Nullable Range nodes,
        int sweptHash) {

    StateKind kind() {
        return StateKind.of(header);
    }
}
