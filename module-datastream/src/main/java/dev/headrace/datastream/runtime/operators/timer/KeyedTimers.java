package dev.headrace.datastream.runtime.operators.timer;

import static java.util.Objects.requireNonNull;

import dev.headrace.datastream.spi.operator.Alarm;
import dev.headrace.datastream.spi.operator.KeptTime;
import dev.headrace.datastream.spi.operator.OperatorContext;
import dev.headrace.datastream.spi.operator.Timers;
import dev.headrace.datastream.spi.state.KeyTable;
import dev.headrace.datastream.spi.state.KeyedStates;
import dev.headrace.datastream.spi.state.StateShape;
import dev.headrace.datastream.spi.state.Timeline;
import dev.headrace.datastream.spi.support.Log;
import dev.headrace.datastream.state.StoredType;
import dev.headrace.types.TypeInformation;
import org.jspecify.annotations.Nullable;

/**
 * Timers bucketed by time. A bucket leaves its timeline before it fires; that is safe because a timer's callback can
 * reach only the timers of its own key and scope.
 */
@SuppressWarnings("NullAway.Init") // Set by start.
public class KeyedTimers<K> extends Timers implements KeyTable.Visitor<K, Object> {
    private final TypeInformation<K> keyType;
    private final KeyedStates<K> keys;
    private final Alarm alarm;
    private Target target;
    private Timeline<K, Object> eventTimers;
    private Timeline<K, Object> processingTimers;
    // Null if a key has one scope.
    private @Nullable CrowdedScopes<K> crowded;
    private long firingTime;
    private boolean warned;

    KeyedTimers(OperatorContext<?> context, TypeInformation<K> keyType) {
        super(context);
        this.keyType = keyType;
        keys = context.state().keyedStates(keyType);
        alarm = new Alarm(context, this::onAlarm);
    }

    @Override
    public void start(Target target, @Nullable StoredType<?> scopeType) {
        this.target = target;
        StateShape scopes = scopeType == null ? StateShape.of(new WholeKeyLayout()) : new StateShape.Value(scopeType);
        StateShape shape = StateShape.of(new ScopesLayout(), scopes);
        eventTimers = context.state().timeline("event-time timers", keyType, shape);
        processingTimers = context.state().timeline("processing-time timers", keyType, shape);
        crowded = scopeType == null ? null : new CrowdedScopes<>(context, keyType, scopeType);
        restoredWatermark =
                KeptTime.keep(context, "timers' watermark", () -> watermark).lowest();
        watermark = restoredWatermark;
        noteEventTimer(eventTimers.earliest());
        alarm.setFor(processingTimers.earliest());
    }

    private Timeline<K, Object> timers(boolean eventTime) {
        return eventTime ? eventTimers : processingTimers;
    }

    @Override
    @SuppressWarnings("ReferenceEquality")
    public void register(boolean eventTime, long time, Object scope) {
        if (batch && watermark == Long.MAX_VALUE) {
            ignoreAfterEndOfKey();
            return;
        }
        if (crowded == null && scope != WHOLE_KEY) {
            throw new IllegalArgumentException("These timers were started without a type for their scopes.");
        }
        KeyTable<K, Object> bucket = timers(eventTime).at(time);
        Object scopes = keys.seekIn(bucket);
        if (scopes != scope) {
            bucket.set(scopes == null || crowded == null ? scope : crowded.with(scopes, scope, eventTime, time));
        }
        if (!eventTime && !batch) {
            alarm.setFor(time);
        }
    }

    /** As on Flink, or a timer that always sets the next would never let its key end. */
    private void ignoreAfterEndOfKey() {
        if (!warned) {
            warned = true;
            Log.warn(
                    ("Operator \"%s\" set a timer from a timer. In BATCH mode those are ignored, since timers fire when their key has ended. "
                                    + "A callback can tell by currentWatermark() == Long.MAX_VALUE, and finish its work then.")
                            .formatted(context.taskInfo().getTaskName()));
        }
    }

    @Override
    public void delete(boolean eventTime, long time, Object scope) {
        KeyTable<K, Object> bucket = timers(eventTime).find(time);
        Object scopes = bucket == null ? null : keys.seekIn(bucket);
        if (bucket != null && scopes != null) {
            bucket.set(crowded == null ? null : crowded.without(scopes, scope, eventTime, time));
            if (bucket.isEmpty()) {
                timers(eventTime).drop(time);
            }
        }
    }

    @Override
    public void fire(boolean eventTime, long upTo) throws Exception {
        Timeline<K, Object> timers = timers(eventTime);
        firingEventTime = eventTime;
        while (timers.isDue(upTo)) {
            // A timer that always sets the next keeps this loop going after the last watermark, until the job is
            // cancelled.
            if (context.mailbox().hasMail() && Thread.currentThread().isInterrupted()) {
                throw new InterruptedException();
            }
            firingTime = timers.earliest();
            timers.takeEarliest().forEach(this);
        }
    }

    @Override
    public void visit(K key, Object scopes) throws Exception {
        keys.setKey(key);
        if (scopes instanceof Scopes set) {
            requireNonNull(crowded).complete(set, firingEventTime, firingTime);
            for (Object scope : set.several) {
                target.onTimer(firingEventTime, firingTime, scope);
            }
        } else {
            target.onTimer(firingEventTime, firingTime, scopes);
        }
    }

    private void onAlarm(long passed) throws Exception {
        fire(false, passed);
        alarm.setFor(processingTimers.earliest());
    }
}
