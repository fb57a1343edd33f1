package dev.headrace.datastream.runtime.operators.window;

import dev.headrace.datastream.spi.state.Layouts;
import dev.headrace.datastream.spi.state.StateLayout;
import dev.headrace.datastream.spi.state.WakeUps;
import dev.headrace.datastream.spi.support.Scattered;

/** The last of a key's open sessions, which most records join, and what there is to know of the others. */
final class LatestSession<ACC> extends Session<ACC> implements WakeUps.Sleeper, Scattered {
    /** Its part is the accumulator. */
    static final StateLayout<LatestSession<Object>> WITH_WAKE_TIME = Layouts.of(
            "latest-session-1",
            (session, parts, target) -> {
                session.write(parts.get(0), target);
                target.writeLong(session.wakeTime);
                target.writeVarInt(session.earlier);
            },
            (parts, source) -> {
                LatestSession<Object> session = new LatestSession<>(source.readLong(), source.readLong());
                session.accumulator = Layouts.readOptional(parts.get(0), source);
                session.wakeTime = source.readLong();
                session.earlier = source.readVarInt();
                return session;
            });

    /** When the key is next looked at: no later than the last millisecond of its first session. */
    long wakeTime = Long.MAX_VALUE;
    /** How many of the key's sessions are in {@link EarlierSessions}. */
    int earlier;

    LatestSession(long start, long end) {
        super(start, end, null);
    }

    @Override
    public long wakeTime() {
        return wakeTime;
    }

    @Override
    public int depth() {
        return 1;
    }

    @Override
    public int touch(int distance) {
        return Scattered.touch(accumulator);
    }
}
