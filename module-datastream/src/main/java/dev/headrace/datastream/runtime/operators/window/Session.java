package dev.headrace.datastream.runtime.operators.window;

import dev.headrace.datastream.runtime.operators.fold.Fold;
import dev.headrace.datastream.spi.state.Layouts;
import dev.headrace.datastream.spi.state.StateCodec;
import dev.headrace.datastream.spi.state.StateLayout;
import dev.headrace.memory.DataOutputView;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** One open session of a key. */
sealed class Session<ACC> permits LatestSession {
    /** Its part is the accumulator. */
    static final StateLayout<Session<Object>> LAYOUT = Layouts.of(
            "session-1",
            (session, parts, target) -> session.write(parts.get(0), target),
            (parts, source) ->
                    new Session<>(source.readLong(), source.readLong(), Layouts.readOptional(parts.get(0), source)));

    long start;
    long end;

    @Nullable
    ACC accumulator;

    Session(long start, long end, @Nullable ACC accumulator) {
        this.start = start;
        this.end = end;
        this.accumulator = accumulator;
    }

    /** Leaves an accumulator that was changed in place alone, which spares a collector barrier. */
    @SuppressWarnings("ReferenceEquality")
    final void setAccumulator(@Nullable ACC changed) {
        if (changed != accumulator) {
            accumulator = changed;
        }
    }

    /** Takes in a session that started earlier than its own records. */
    final void absorb(Session<ACC> earlier, Fold<?, ACC, ?> fold) throws Exception {
        start = Math.min(start, earlier.start);
        end = Math.max(end, earlier.end);
        if (earlier.accumulator != null) {
            accumulator = accumulator == null ? earlier.accumulator : fold.merge(earlier.accumulator, accumulator);
        }
    }

    final void write(StateCodec<ACC> accumulators, DataOutputView target) throws IOException {
        target.writeLong(start);
        target.writeLong(end);
        Layouts.writeOptional(accumulator, accumulators, target);
    }
}
