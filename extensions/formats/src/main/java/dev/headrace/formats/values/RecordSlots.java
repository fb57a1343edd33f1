package dev.headrace.formats.values;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How named values become a record, in any format. The arrays have one element for each slot, and {@code given} is zero
 * for a slot that has no column or key. Any thread may use it.
 */
public interface RecordSlots<T> {
    List<Slot> list();

    /** The names of those that are not given and may not be left out. */
    List<String> missing(byte[] given);

    /** May change the values, but keeps neither array. Throws what the record's class throws. */
    T create(@Nullable Object[] values, byte[] given);
}
