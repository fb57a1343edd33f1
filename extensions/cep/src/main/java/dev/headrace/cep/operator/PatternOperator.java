package dev.headrace.cep.operator;

import dev.headrace.cep.nfa.Progress;
import dev.headrace.datastream.functions.KeySelector;
import dev.headrace.datastream.spi.operator.Emitter;
import dev.headrace.datastream.spi.operator.LateRecords;
import dev.headrace.datastream.spi.operator.Operator;
import dev.headrace.datastream.spi.operator.OperatorContext;
import dev.headrace.datastream.spi.operator.OperatorFactory;
import dev.headrace.datastream.spi.state.DueKeys;
import dev.headrace.datastream.spi.state.KeyGroups;
import dev.headrace.datastream.spi.state.KeyTable;
import dev.headrace.datastream.spi.state.StateShape;
import dev.headrace.datastream.spi.state.StateTables;
import dev.headrace.datastream.spi.state.TimeSortedTable;
import dev.headrace.datastream.spi.state.WakeUps;
import dev.headrace.datastream.spi.support.Scattered;
import dev.headrace.datastream.spi.support.Times;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Puts each key's events in order of time and hands them, with its progress, to a {@link Matching}. A template. */
public class PatternOperator<K, T, P extends Progress, OUT> extends ClockedMatcher<T, OUT> {
    private final KeySelector<T, K> keySelector;
    private final @Nullable Comparator<T> ties;
    private final LateRecords<T> late;
    private final Matching<T, P> matching;
    private final TimeSortedTable<K, T> waiting;
    private final DueKeys dueKeys;
    private final KeyTable<K, P> progressByKey;
    private final WakeUps<P> deadlines;
    // Events on their way from the table to the matching, and their times.
    private final List<T> batch = new ArrayList<>();
    private final long[] times = new long[64];

    @SuppressWarnings("UnusedVariable") // Keeps the JIT from dropping reads that fill the cache.
    private int touched;

    @SuppressWarnings("unchecked")
    PatternOperator(OperatorContext<OUT> context, Intake<K, T> intake, Matching.Plan<T, OUT> plan) throws Exception {
        super(context, intake.eventTime());
        keySelector = intake.key();
        ties = intake.comparator();
        late = intake.late();
        matching = (Matching<T, P>)
                plan.create(context, intake, new Results<>(Emitter.of(context), context.mailbox(), eventTime));
        StateTables state = context.state();
        StateShape events = StateShape.of(intake.type());
        String meaning = eventTime ? "events in event time" : "events in processing time";
        waiting = state.sortedByTime("waiting events", intake.keyType(), events.meaning(meaning));
        dueKeys = state.dueKeys(waiting);
        FormerBacklog.migrate(state, intake, meaning, waiting);
        progressByKey = state.table("partial matches", intake.keyType(), matching.shape(events));
        deadlines = state.wakeUps(progressByKey);
    }

    public static <T, OUT> OperatorFactory<T, OUT> factory(Intake<?, T> intake, Matching.Plan<T, OUT> plan) {
        return new Factory<>(intake, plan);
    }

    private record Factory<T, OUT>(Intake<?, T> intake, Matching.Plan<T, OUT> plan) implements OperatorFactory<T, OUT> {
        @Override
        @SuppressWarnings("unchecked")
        public Operator<T, OUT> create(OperatorContext<OUT> context) {
            return context.copyOf(MethodHandles.lookup(), PatternOperator.class, context, intake, plan);
        }

        @Override
        public boolean needsCurrentKey() {
            return false;
        }
    }

    @Override
    public void open() throws Exception {
        matching.open();
        setAlarm();
    }

    @Override
    protected void process(T event, long timestamp) throws Exception {
        if (!eventTime) {
            collectNow(event);
        } else if (Times.require(timestamp) > passed) {
            enqueue(event, timestamp);
        } else {
            late.add(context, event, timestamp, passed);
        }
    }

    private void collectNow(T event) throws Exception {
        long now = now();
        if (ties != null) {
            enqueue(event, now);
        } else {
            // A restored job may have had a comparator.
            if (dueKeys.earliest() <= now) {
                advanceTo(now);
            }
            P progress = progressOf(KeyGroups.requireKey(keySelector.getKey(event)));
            matching.offer(progress, event, now);
            store(progress);
        }
        setAlarm();
    }

    private void enqueue(T event, long time) throws Exception {
        waiting.seek(KeyGroups.requireKey(keySelector.getKey(event)));
        waiting.add(time, event);
    }

    @Override
    protected void processSecond(String rule, long timestamp) throws Exception {
        matching.change(rule, timestamp, eventTime ? Times.plus(passed, 1) : now());
    }

    @Override
    void advanceTo(long time) throws Exception {
        while (dueKeys.seekDue(time)) {
            offerUpTo(time);
        }
        while (deadlines.isDue(time)) {
            wake(deadlines.takeEarliest(), time);
        }
        matching.timePassed(time);
    }

    /** Matches the events of the key that is due. */
    private void offerUpTo(long upTo) throws Exception {
        P progress = progressOf(waiting.currentKey());
        for (boolean more = waiting.first(); more && waiting.time() <= upTo; ) {
            more = takeBatch(upTo);
            for (int from = 0, to = 0; from < batch.size(); from = to) {
                while (to < batch.size() && timeOf(to) == timeOf(from)) {
                    to++;
                }
                if (ties != null && to - from > 1) {
                    batch.subList(from, to).sort(ties);
                }
                for (int i = from; i < to; i++) {
                    matching.offer(progress, batch.get(i), timeOf(from));
                }
            }
            batch.clear();
        }
        store(progress);
    }

    /**
     * Takes events from the cursor on, never only some of those of one time, and answers whether others wait. A key's events lie
     * far apart, and reading them together lets the cache misses overlap.
     */
    private boolean takeBatch(long upTo) {
        boolean more = true;
        for (long last = upTo; more && waiting.time() <= last; more = waiting.next()) {
            if (batch.size() < times.length) {
                times[batch.size()] = waiting.time();
                last = batch.size() == times.length - 1 ? waiting.time() : last;
            }
            batch.add(waiting.value());
            waiting.remove();
        }
        for (int i = 0; i < batch.size(); i++) {
            touched += Scattered.touch(batch.get(i));
        }
        return more;
    }

    private long timeOf(int index) {
        return times[Math.min(index, times.length - 1)];
    }

    private P progressOf(K key) {
        P known = progressByKey.seek(key);
        return known == null ? matching.newProgress() : known;
    }

    private void wake(@Nullable P progress, long time) throws Exception {
        if (progress != null && progress.wakeTime() <= time) {
            progress.wakeAt(Long.MAX_VALUE);
            matching.passTime(progress, time);
            store(progress);
        }
    }

    // A wake-up that comes too early just moves on, so only an earlier deadline needs a new one.
    private void store(P progress) {
        long due = progress.due();
        boolean sooner = due < progress.wakeTime() && !progress.isEmpty();
        if (sooner) {
            progress.wakeAt(due);
        }
        progressByKey.set(progress.isEmpty() ? null : progress);
        if (sooner) {
            deadlines.add(due);
        }
    }

    @Override
    long nextDue() {
        return Math.min(dueKeys.earliest(), deadlines.earliest());
    }
}
