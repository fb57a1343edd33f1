package dev.headrace.datastream.runtime.operators.window;

import dev.headrace.datastream.functions.KeySelector;
import dev.headrace.datastream.runtime.operators.evaluate.WindowEvaluator;
import dev.headrace.datastream.runtime.operators.fold.Fold;
import dev.headrace.datastream.spi.operator.LateRecords;
import dev.headrace.datastream.spi.operator.OperatorContext;
import dev.headrace.datastream.spi.state.KeyGroups;
import dev.headrace.datastream.spi.state.KeyTable;
import dev.headrace.datastream.spi.state.StateShape;
import dev.headrace.datastream.spi.state.WakeUps;
import dev.headrace.datastream.spi.support.Times;
import dev.headrace.datastream.windowing.SessionWindowTimeGapExtractor;
import dev.headrace.datastream.windowing.SessionWindows;
import dev.headrace.datastream.windowing.TimeWindow;
import dev.headrace.memory.jit.OutOfLine;
import dev.headrace.types.TypeInformation;
import org.jspecify.annotations.Nullable;

/**
 * Sessions with their default trigger. Each key has one wake-up, at the end that its first session had when it was set.
 * A record that extends a session leaves it alone; a wake-up that comes too early just moves on.
 */
public class SessionOperator<K, IN, ACC, V, OUT> extends ClockedOperator<K, IN, ACC, V, OUT> {
    private final SessionWindowTimeGapExtractor<IN> gap;
    private final KeyTable<K, LatestSession<ACC>> latestByKey;
    private final EarlierSessions<K, ACC> earlier;
    private final WakeUps<LatestSession<ACC>> wakeUps;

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
        String meaning = Meanings.ofSessions(eventTime);
        latestByKey = context.state()
                .table(
                        "latest sessions",
                        keyType,
                        StateShape.of(LatestSession.WITH_WAKE_TIME, fold.shape())
                                .meaning(meaning));
        earlier = new EarlierSessions<>(context.state(), keyType, meaning, latestByKey, fold);
        wakeUps = context.state().wakeUps(latestByKey);
    }

    @Override
    @SuppressWarnings("ReferenceEquality")
    protected void process(IN value, long timestamp) throws Exception {
        long start = Times.require(timeOf(timestamp));
        long end = Times.plus(start, SessionWindows.requireGap(gap.extract(value)));
        K key = KeyGroups.requireKey(keySelector.getKey(value));
        LatestSession<ACC> latest = latestByKey.seek(key);
        if (latest == null && end - 1 > passed) {
            latest = new LatestSession<>(start, end);
        }
        Session<ACC> session = latest == null ? null : cover(latest, start, end);
        if (latest == null || session == null) {
            addLate(value, start);
            return;
        }
        session.setAccumulator(fold.add(session.accumulator, value));
        if (session != latest) {
            earlier.store(session);
        }
        latestByKey.set(latest);
        if (session.end - 1 < latest.wakeTime) {
            wakeAtEndOf(session, latest);
            setAlarm();
        }
    }

    /** The session that takes a record's window, or null if it is too late for one. */
    private @Nullable Session<ACC> cover(LatestSession<ACC> latest, long from, long to) throws Exception {
        if (from < latest.start) {
            return earlier.cover(latest, from, to, passed);
        }
        if (from > latest.end) {
            earlier.startAnother(latest, from);
        }
        latest.end = Math.max(latest.end, to);
        return latest;
    }

    private void wakeAtEndOf(Session<ACC> first, LatestSession<ACC> latest) {
        latest.wakeTime = first.end - 1;
        latestByKey.set(latest);
        wakeUps.add(latest.wakeTime);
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
        LatestSession<ACC> latest = wakeUps.takeEarliest();
        if (latest == null || latest.wakeTime != time) {
            return;
        }
        Session<ACC> first = earlier.first(latest);
        if (first.end - 1 == time) {
            K key = latestByKey.currentKey();
            TimeWindow window = new TimeWindow(first.start, first.end);
            if (first.accumulator != null) {
                evaluator.fire(key, window, fold.result(first.accumulator));
            }
            evaluator.clear(key, window);
            if (latest.earlier == 0) {
                latestByKey.set(null);
                return;
            }
            first = earlier.removeFirst(latest);
        }
        wakeAtEndOf(first, latest);
    }

    @Override
    long nextDue() {
        return wakeUps.earliest();
    }
}
