package dev.headrace.datastream.spi.operator;

import dev.headrace.datastream.spi.state.Marks;
import dev.headrace.datastream.spi.support.Times;
import java.util.function.LongSupplier;

/**
 * How far time had come in the subtasks that took the restored checkpoint; {@code Long.MIN_VALUE} on a fresh start.
 * Going on from there keeps a record late that was late before, so that no window fires twice. Subtasks differ only in
 * processing time or after idleness, and keys may have moved between them, so each goes on from the lowest, unless that is
 * {@linkplain Times#isFarAhead far ahead}.
 */
public record KeptTime(long lowest, long highest) {
    /** Has the time put into every snapshot, and returns what was restored. */
    public static KeptTime keep(OperatorContext<?> context, String name, LongSupplier time) {
        Marks marks = context.state().marks();
        marks.keep(name, time);
        long[] times = marks.restored(name);
        int count = times.length;
        // A job that was drained may be given more input, all of which would be late.
        while (count > 0 && times[count - 1] == Long.MAX_VALUE) {
            count--;
        }
        if (count == 0) {
            return new KeptTime(Long.MIN_VALUE, Long.MIN_VALUE);
        }
        return new KeptTime(Times.isFarAhead(times[0]) ? Long.MIN_VALUE : times[0], times[count - 1]);
    }
}
