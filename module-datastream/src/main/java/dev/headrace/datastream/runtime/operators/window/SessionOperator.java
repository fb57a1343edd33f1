package dev.headrace.datastream.runtime.operators.window;

import dev.headrace.datastream.functions.KeySelector;
import dev.headrace.datastream.runtime.clock.Times;
import dev.headrace.datastream.runtime.operators.LateRecords;
import dev.headrace.datastream.runtime.operators.OperatorContext;
import dev.headrace.datastream.runtime.operators.evaluate.WindowEvaluator;
import dev.headrace.datastream.runtime.operators.fold.Fold;
import dev.headrace.datastream.runtime.state.KeyGroups;
import dev.headrace.datastream.runtime.state.KeyTable;
import dev.headrace.datastream.runtime.state.StateShape;
import dev.headrace.datastream.runtime.state.WakeUps;
import dev.headrace.datastream.windowing.SessionWindowTimeGapExtractor;
import dev.headrace.datastream.windowing.SessionWindows;
import dev.headrace.datastream.windowing.TimeWindow;
import dev.headrace.memory.jit.OutOfLine;
import dev.headrace.types.TypeInformation;

/**
 * Sessions with their default trigger. Each key has one wake-up, at the end that its first session had when it was set.
 * A record that extends a session leaves it alone; a wake-up that comes too early just moves on.
 */
final class SessionOperator<K, IN, ACC, V, OUT> extends ClockedOperator<K, IN, ACC, V, OUT> {
    private final SessionWindowTimeGapExtractor<IN> gap;
    private final KeyTable<K, Sessions<ACC>> sessionsByKey;
    private final WakeUps<Sessions<ACC>> wakeUps;

    SessionOperator(
            OperatorContext<OUT> context,
            KeySelector<IN, K> keySelector,
            TypeInformation<K> keyType,
            boolean eventTime,
            LateRecords<IN> late,
            SessionWindowTimeGapExtractor<IN> gap,
            Fold<IN, ACC, V> fold,
            WindowEvaluator<K, TimeWindow, V> evaluator) {
        super(context, keySelector, fold, evaluator, eventTime, late);
        this.gap = gap;
        StateShape shape = StateShape.of(new SessionsLayout(), fold.shape()).meaning(Meanings.ofSessions(eventTime));
        sessionsByKey = context.state().table("sessions", keyType, shape);
        wakeUps = context.state().wakeUps(sessionsByKey);
    }

    @Override
    public void collect(IN value, long timestamp) {
        try {
            long start = Times.require(timeOf(timestamp));
            long end = Times.plus(start, SessionWindows.requireGap(gap.extract(value)));
            K key = KeyGroups.requireKey(keySelector.getKey(value));
            Sessions<ACC> sessions =
                    key instanceof Long number ? sessionsByKey.seekLong(number) : sessionsByKey.seek(key);
            if (sessions == null && end - 1 > passed) {
                sessions = new Sessions<>(start, end);
            }
            int index = sessions == null ? Sessions.TOO_LATE : sessions.cover(start, end, fold, passed);
            if (sessions == null || index == Sessions.TOO_LATE) {
                addLate(value, start);
                return;
            }
            sessions.setAccumulator(index, fold.add(sessions.accumulator(index), value));
            sessionsByKey.set(sessions);
            if (end - 1 < sessions.wakeTime && sessions.firstEnd() - 1 < sessions.wakeTime) {
                wakeAtFirstEnd(sessions);
                setAlarm();
            }
        } catch (Throwable thrown) {
            throw context.failure(thrown);
        }
    }

    private void wakeAtFirstEnd(Sessions<ACC> sessions) {
        sessions.wakeTime = sessions.firstEnd() - 1;
        sessionsByKey.set(sessions);
        wakeUps.add(sessions.wakeTime);
    }

    @Override
    void fireUpTo(long time) throws Exception {
        while (wakeUps.isDue(time)) {
            wakeNext();
        }
    }

    @OutOfLine
    private void wakeNext() throws Exception {
        long time = wakeUps.earliest();
        Sessions<ACC> sessions = wakeUps.takeEarliest();
        if (sessions == null || sessions.wakeTime != time) {
            return;
        }
        if (sessions.firstEnd() - 1 == time) {
            K key = sessionsByKey.currentKey();
            TimeWindow window = new TimeWindow(sessions.firstStart(), sessions.firstEnd());
            ACC accumulator = sessions.firstAccumulator();
            if (accumulator != null) {
                evaluator.fire(key, window, fold.result(accumulator));
            }
            evaluator.clear(key, window);
            if (!sessions.removeFirst()) {
                sessionsByKey.set(null);
                return;
            }
        }
        wakeAtFirstEnd(sessions);
    }

    @Override
    long nextDue() {
        return wakeUps.earliest();
    }
}
