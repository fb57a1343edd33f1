package dev.headrace.datastream.lookup;

import dev.headrace.types.TypeInformation;
import java.io.Serializable;
import java.time.Duration;

/** A table that a stream is joined with by {@code lookupJoin}. It only describes the table; a reader does the work. */
public interface LookupTable<R> extends Serializable {
    /** A record, POJO, tuple or typed row, since a join names its key by fields. */
    TypeInformation<R> rowType();

    /** A full cache opens one reader in each JVM, and a new one for each reload. A partial one opens one per subtask. */
    LookupReader<R> open() throws Exception;

    /** How often a full cache asks for changes, unless the join says otherwise. */
    default Duration refreshInterval() {
        return Duration.ofSeconds(10);
    }
}
