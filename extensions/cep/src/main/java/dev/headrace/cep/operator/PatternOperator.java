package dev.headrace.cep.operator;

import dev.headrace.cep.nfa.Progress;
import dev.headrace.datastream.functions.KeySelector;
import dev.headrace.datastream.runtime.clock.Times;
import dev.headrace.datastream.runtime.core.Recipe;
import dev.headrace.datastream.runtime.operators.Emitter;
import dev.headrace.datastream.runtime.operators.LateRecords;
import dev.headrace.datastream.runtime.operators.Operator;
import dev.headrace.datastream.runtime.operators.OperatorContext;
import dev.headrace.datastream.runtime.snapshot.SnapshotRequest;
import dev.headrace.datastream.runtime.state.HeapStateBackend;
import dev.headrace.datastream.runtime.state.KeyGroups;
import dev.headrace.datastream.runtime.state.KeyTable;
import dev.headrace.datastream.runtime.state.StateBackend;
import dev.headrace.datastream.runtime.state.StateShape;
import dev.headrace.datastream.runtime.state.WakeUps;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Puts events in order of time and hands them, with their key's progress, to a {@link Matching}. A template.
 *
 * <p>Events wait in {@link Moments}, outside the back end. A snapshot moves them to their keys' backlogs, and so does
 * having too many where state is meant to be on disk. Every event in a backlog is earlier than all those outside.
 */
public final class PatternOperator<K, T, P extends Progress, OUT> extends ClockedMatcher<T, OUT>
        implements LongSupplier {
    private static final int MOST_BESIDE_DISK = 16 * 1024;

    private final KeySelector<T, K> keySelector;
    private final @Nullable TieBreaker<K, T> ties;
    private final LateRecords<T> late;
    private final Matching<T, P> matching;
    private final Moments<T> moments = new Moments<>();
    private final int mostInMoments;
    private final KeyTable<K, Backlog<T>> backlogs;
    private final WakeUps<Backlog<T>> backlogTimes;
    private final KeyTable<K, P> progressByKey;
    private final WakeUps<P> deadlines;
    private long latestInBacklogs;

    @SuppressWarnings("unchecked")
    PatternOperator(OperatorContext<OUT> context, Intake<K, T> intake, Matching.Plan<T, OUT> plan, Emitter<OUT> out)
            throws Exception {
        super(context, intake.eventTime());
        keySelector = intake.key();
        ties = intake.comparator() == null ? null : new TieBreaker<>(intake, intake.comparator());
        late = intake.late();
        matching = (Matching<T, P>) plan.create(context, intake, new Results<>(out, context.mailbox(), eventTime));
        StateBackend state = context.state();
        mostInMoments = state instanceof HeapStateBackend ? Integer.MAX_VALUE : MOST_BESIDE_DISK;
        StateShape events = StateShape.of(intake.type());
        StateShape waiting = StateShape.of(Backlog.LAYOUT, events)
                .meaning(eventTime ? "events in event time" : "events in processing time");
        backlogs = state.table("backlog", intake.keyType(), waiting);
        backlogTimes = state.wakeUps(backlogs);
        progressByKey = state.table("partial matches", intake.keyType(), matching.shape(events));
        deadlines = state.wakeUps(progressByKey);
        state.marks().keep("latest in backlog", this);
        latestInBacklogs = state.marks().highest("latest in backlog", Long.MIN_VALUE);
    }

    public static <K, T, OUT> Recipe<Operator<T, OUT>> recipe(Intake<K, T> intake, Matching.Plan<T, OUT> plan) {
        return Recipe.of(PatternOperator.class, intake, plan, Emitter.recipe());
    }

    static MethodHandles.Lookup lookup() {
        return MethodHandles.lookup();
    }

    /** The latest time in the backlogs, for a snapshot. */
    @Override
    public long getAsLong() {
        return latestInBacklogs;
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
        if (ties != null) {
            enqueue(event, now);
        } else {
            // A restored job may have had a comparator.
            if (latestInBacklogs != Long.MIN_VALUE) {
                advanceTo(now);
            }
            offer(event, now);
        }
        setAlarm();
    }

    private void enqueue(T event, long time) throws Exception {
        if (time <= latestInBacklogs) {
            addToBacklog(event, time);
            return;
        }
        moments.add(event, time);
        if (moments.size() >= mostInMoments) {
            moveToBacklogs();
        }
    }

    @Override
    public void prepareSnapshot(SnapshotRequest request) throws Exception {
        moveToBacklogs();
    }

    private void moveToBacklogs() throws Exception {
        while (moments.size() > 0) {
            latestInBacklogs = moments.earliest();
            for (T event : moments.takeEarliest()) {
                addToBacklog(event, latestInBacklogs);
            }
        }
    }

    private void addToBacklog(T event, long time) throws Exception {
        Backlog<T> backlog = backlogs.seek(KeyGroups.requireKey(keySelector.getKey(event)));
        if (backlog == null) {
            backlog = new Backlog<>();
        }
        int index = backlog.firstAfter(time);
        backlog.insert(index, time, event);
        backlogs.set(backlog);
        if (index == 0) {
            backlogTimes.add(backlog.wakeTime());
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
        while (backlogTimes.isDue(time)) {
            drain(backlogTimes.takeEarliest(), time);
        }
        if (latestInBacklogs <= time) {
            latestInBacklogs = Long.MIN_VALUE;
        }
        while (moments.isDue(time)) {
            long earliest = moments.earliest();
            offerAll(moments.takeEarliest(), earliest);
        }
        while (deadlines.isDue(time)) {
            wake(deadlines.takeEarliest(), time);
        }
        matching.timePassed(time);
    }

    private void drain(@Nullable Backlog<T> backlog, long time) throws Exception {
        int due = backlog == null ? 0 : backlog.firstAfter(time);
        if (backlog == null || due == 0) {
            return;
        }
        List<T> simultaneous = new ArrayList<>();
        for (int i = 0; i < due; i++) {
            simultaneous.add(backlog.value(i));
            if (i + 1 == due || backlog.time(i + 1) != backlog.time(i)) {
                offerAll(simultaneous, backlog.time(i));
                simultaneous.clear();
            }
        }
        backlog.remove(0, due);
        backlogs.set(backlog.size() == 0 ? null : backlog);
        if (backlog.size() > 0) {
            backlogTimes.add(backlog.wakeTime());
        }
    }

    private void offerAll(List<T> events, long time) throws Exception {
        if (ties != null && events.size() > 1) {
            ties.order(events);
        }
        for (int i = 0; i < events.size(); i++) {
            offer(events.get(i), time);
        }
    }

    private void offer(T event, long time) throws Exception {
        K key = KeyGroups.requireKey(keySelector.getKey(event));
        P known = key instanceof Long number ? progressByKey.seekLong(number) : progressByKey.seek(key);
        P progress = known == null ? matching.newProgress() : known;
        matching.offer(progress, event, time);
        if (known != null || !progress.isEmpty()) {
            store(progress);
        }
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
        return Math.min(moments.earliest(), Math.min(backlogTimes.earliest(), deadlines.earliest()));
    }
}
