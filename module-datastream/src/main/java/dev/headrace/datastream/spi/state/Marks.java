package dev.headrace.datastream.spi.state;

import java.util.function.LongSupplier;

/** Numbers that an operator holds in fields, such as its watermark. A restore shows each subtask those of all. */
public interface Marks {
    /** Has the number put into every snapshot. */
    void keep(String name, LongSupplier number);

    /** What the former subtasks kept, ascending; nothing on a fresh start. */
    long[] restored(String name);

    /** The greatest that a former subtask kept. */
    default long highest(String name, long otherwise) {
        long[] numbers = restored(name);
        return numbers.length == 0 ? otherwise : numbers[numbers.length - 1];
    }
}
