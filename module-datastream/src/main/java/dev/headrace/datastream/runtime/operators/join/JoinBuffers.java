package dev.headrace.datastream.runtime.operators.join;

import dev.headrace.datastream.runtime.state.Scattered;
import dev.headrace.datastream.runtime.state.TimeOrdered;
import dev.headrace.datastream.runtime.state.WakeUps;

/** The records of one key that may still find a partner, and when the key is next looked at to let some go. */
final class JoinBuffers<L, R> implements WakeUps.Sleeper, Scattered {
    final TimeOrdered<L> left = new TimeOrdered<>(false);
    final TimeOrdered<R> right = new TimeOrdered<>(false);
    long wakeTime = Long.MAX_VALUE;

    @Override
    public long wakeTime() {
        return wakeTime;
    }

    @Override
    public int depth() {
        return 2;
    }

    @Override
    public int touch(int distance) {
        return distance == 1 ? left.size() + right.size() : left.touchLast() + right.touchLast();
    }
}
