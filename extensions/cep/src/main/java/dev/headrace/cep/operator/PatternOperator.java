package dev.headrace.cep.operator;

import dev.headrace.cep.functions.EventComparator;
import dev.headrace.cep.nfa.Progress;
import dev.headrace.datastream.functions.KeySelector;
import dev.headrace.datastream.runtime.clock.Times;
import dev.headrace.datastream.runtime.core.Recipe;
import dev.headrace.datastream.runtime.operators.Emitter;
import dev.headrace.datastream.runtime.operators.LateRecords;
import dev.headrace.datastream.runtime.operators.Operator;
import dev.headrace.datastream.runtime.operators.OperatorContext;
import dev.headrace.datastream.runtime.state.KeyGroups;
import dev.headrace.datastream.runtime.state.KeyTable;
import dev.headrace.datastream.runtime.state.StateShape;
import dev.headrace.datastream.runtime.state.WakeUps;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Puts each key's events in order and hands them to a {@link Matching}. An arriving event touches only its key's backlog,
 * and a watermark matches all of a key's due events in one visit. A template.
 */
public final class PatternOperator<K, T, P extends Progress, OUT> extends ClockedMatcher<T, OUT> {
    private final KeySelector<T, K> keySelector;
    private final @Nullable EventComparator<T> comparator;
    private final LateRecords<T> late;
    private final Matching<T, P> matching;
    private final KeyTable<K, Backlog<T>> backlogs;
    private final WakeUps<Backlog<T>> arrivals;
    private final KeyTable<K, P> progressByKey;
    private final WakeUps<P> deadlines;
    private final List<T> simultaneous = new ArrayList<>();

    @SuppressWarnings("unchecked")
    PatternOperator(OperatorContext<OUT> context, Intake<K, T> intake, Matching.Plan<T, OUT> plan, Emitter<OUT> out)
            throws Exception {
        super(context, intake.eventTime());
        keySelector = intake.key();
        comparator = intake.comparator();
        late = intake.late();
        matching = (Matching<T, P>) plan.create(context, intake, new Results<>(out, context.mailbox(), eventTime));
        StateShape events = StateShape.of(intake.type());
        StateShape waiting = StateShape.of(Backlog.LAYOUT, events)
                .meaning(eventTime ? "events in event time" : "events in processing time");
        backlogs = context.state().table("backlog", intake.keyType(), waiting);
        arrivals = context.state().wakeUps(backlogs);
        progressByKey = context.state().table("partial matches", intake.keyType(), matching.shape(events));
        deadlines = context.state().wakeUps(progressByKey);
    }

    public static <K, T, OUT> Recipe<Operator<T, OUT>> recipe(Intake<K, T> intake, Matching.Plan<T, OUT> plan) {
        return Recipe.of(PatternOperator.class, intake, plan, Emitter.recipe());
    }

    static MethodHandles.Lookup lookup() {
        return MethodHandles.lookup();
    }

    @Override
    public void open() throws Exception {
        matching.open();
        setAlarm();
    }

    @Override
    public void collect(T event, long timestamp) {
        try {
            if (!eventTime) {
                collectNow(event);
            } else if (Times.require(timestamp) > passed) {
                enqueue(event, timestamp);
            } else {
                late.add(context, event, timestamp, passed);
            }
        } catch (Throwable thrown) {
            throw context.failure(thrown);
        }
    }

    private void collectNow(T event) throws Exception {
        long now = now();
        if (comparator != null) {
            enqueue(event, now);
        } else {
            // A restored job may have had a comparator.
            if (arrivals.isDue(Long.MAX_VALUE)) {
                advanceTo(now);
            }
            P progress = progressOf(KeyGroups.requireKey(keySelector.getKey(event)));
            matching.offer(progress, event, now);
            store(progress);
        }
        setAlarm();
    }

    private void enqueue(T event, long time) throws Exception {
        K key = KeyGroups.requireKey(keySelector.getKey(event));
        Backlog<T> backlog = key instanceof Long number ? backlogs.seekLong(number) : backlogs.seek(key);
        if (backlog == null) {
            backlog = new Backlog<>();
        }
        int index = backlog.firstAfter(time);
        backlog.insert(index, time, event);
        backlogs.set(backlog);
        if (index == 0) {
            arrivals.add(backlog.wakeTime());
        }
    }

    @Override
    public void collectSecond(String rule, long timestamp) {
        try {
            matching.change(rule, timestamp, eventTime ? Times.plus(passed, 1) : now());
        } catch (Throwable thrown) {
            throw context.failure(thrown);
        }
    }

    @Override
    void advanceTo(long time) throws Exception {
        while (arrivals.isDue(time)) {
            Backlog<T> backlog = arrivals.takeEarliest();
            if (backlog != null && backlog.time(0) <= time) {
                drain(backlog, time);
            }
        }
        while (deadlines.isDue(time)) {
            P progress = deadlines.takeEarliest();
            if (progress != null && progress.wakeTime() <= time) {
                progress.wakeAt(Long.MAX_VALUE);
                matching.passTime(progress, time);
                store(progress);
            }
        }
        matching.timePassed(time);
    }

    private void drain(Backlog<T> backlog, long time) throws Exception {
        P progress = progressOf(backlogs.currentKey());
        int due = backlog.firstAfter(time);
        for (int i = 0; i < due; ) {
            long at = backlog.time(i);
            if (comparator != null && i + 1 < due && backlog.time(i + 1) == at) {
                i = offerSorted(progress, backlog, i);
            } else {
                matching.offer(progress, backlog.value(i++), at);
            }
        }
        matching.passTime(progress, time);
        store(progress);
        if (due == backlog.size()) {
            backlogs.set(null);
        } else {
            backlog.remove(0, due);
            backlogs.set(backlog);
            arrivals.add(backlog.wakeTime());
        }
    }

    /** Offers all the events that have the time of this one, and returns the index after them. */
    private int offerSorted(P progress, Backlog<T> backlog, int from) throws Exception {
        long at = backlog.time(from);
        int to = from;
        while (to < backlog.size() && backlog.time(to) == at) {
            simultaneous.add(backlog.value(to++));
        }
        simultaneous.sort(comparator);
        for (int i = 0; i < simultaneous.size(); i++) {
            matching.offer(progress, simultaneous.get(i), at);
        }
        simultaneous.clear();
        return to;
    }

    private P progressOf(K key) {
        P progress = key instanceof Long number ? progressByKey.seekLong(number) : progressByKey.seek(key);
        return progress == null ? matching.newProgress() : progress;
    }

    // A wake-up that comes too early just moves on, so only an earlier deadline needs a new one.
    private void store(P progress) {
        if (progress.isEmpty()) {
            progressByKey.set(null);
        } else if (progress.due() < progress.wakeTime()) {
            progress.wakeAt(progress.due());
            progressByKey.set(progress);
            deadlines.add(progress.wakeTime());
        } else {
            progressByKey.set(progress);
        }
    }

    @Override
    long nextDue() {
        return Math.min(arrivals.earliest(), deadlines.earliest());
    }
}
