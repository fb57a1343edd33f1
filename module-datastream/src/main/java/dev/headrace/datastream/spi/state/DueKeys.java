package dev.headrace.datastream.spi.state;

/**
 * The keys of a {@link TimeSortedTable} in the order of their first entries, so that an operator finds what a watermark
 * has made due without a timer. It follows the table by itself.
 *
 * <pre>{@code
 * while (dueKeys.seekDue(watermark)) {
 *     for (boolean more = table.first(); more && table.time() <= watermark; more = table.next()) {
 *         emit(table.value());
 *         table.remove();
 *     }
 * }
 * }</pre>
 */
public interface DueKeys {
    /** Has the table seek the key with the earliest entry of all, if that is at or before the time. */
    boolean seekDue(long time);

    /** No entry is before this time. {@code Long.MAX_VALUE} may mean that there is none. */
    long earliest();
}
