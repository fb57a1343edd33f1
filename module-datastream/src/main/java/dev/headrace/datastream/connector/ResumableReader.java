package dev.headrace.datastream.connector;

import java.io.IOException;
import java.io.Serializable;

/**
 * A reader whose place can go into a checkpoint.
 *
 * @param <S> the splits of its {@link Source}
 */
public interface ResumableReader<T, S extends Serializable> extends SplitReader<T> {
    /**
     * A split that gives exactly the records after the last one that {@link #current} returned. Asked between two
     * records, also before the first and after the last.
     */
    S remainder() throws IOException;
}
