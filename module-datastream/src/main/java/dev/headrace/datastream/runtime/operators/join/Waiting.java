package dev.headrace.datastream.runtime.operators.join;

import dev.headrace.datastream.spi.state.DueKeys;
import dev.headrace.datastream.spi.state.StateShape;
import dev.headrace.datastream.spi.state.StateTables;
import dev.headrace.datastream.spi.state.TimeSortedTable;
import dev.headrace.datastream.spi.support.Times;
import dev.headrace.types.TypeInformation;

/** The records of one input that may still find a partner. */
final class Waiting<K, T> {
    final StateShape shape;
    final TimeSortedTable<K, T> records;
    private final DueKeys dueKeys;
    private final long reach;
    private final long slack;

    /**
     * A record's last partner is {@code reach} later than it. A key is trimmed only when its first record has been of no use
     * for {@code slack}, so that several go at once.
     */
    Waiting(
            StateTables state,
            String name,
            TypeInformation<K> keyType,
            TypeInformation<T> type,
            long reach,
            long slack) {
        shape = StateShape.of(type);
        records = state.sortedByTime(name, keyType, shape);
        dueKeys = state.dueKeys(records);
        this.reach = reach;
        this.slack = slack;
    }

    void trim(long watermark) {
        long firstNeeded = Times.plus(watermark, -reach);
        while (dueKeys.seekDue(Times.plus(firstNeeded, -slack))) {
            for (boolean more = records.first(); more && records.time() < firstNeeded; more = records.next()) {
                records.remove();
            }
        }
    }
}
