package dev.headrace.datastream.spi.backend.handles;

import dev.headrace.datastream.spi.operator.Mailbox;
import dev.headrace.datastream.spi.support.Times;
import java.util.concurrent.Future;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Removes the expired state of one piece, also of keys that are never seen again. It goes through the keys in rounds, a
 * step at a time between two records. A round begins when something may have expired, and restored state may have.
 *
 * <p>Its work is counted in visits to keys and values. Every write pays for several visits, so a sweep keeps up with a job
 * at any speed, and takes a bounded share of its time.
 */
public final class Sweeper implements Mailbox.Mail, Predicate<Object> {
    private static final long STEP_MILLIS = 25;
    private static final int VISITS_PER_WRITE = 16;

    /** How hard a back end sweeps: visits that cost it next to nothing in a step, and those that it can spare at rest. */
    public record Pace(int roundsPerTimeToLive, long leastPerStep, long perStepAtRest) {}

    /** The keys of a table, in rounds. One that is there throughout a round comes at least once. */
    public interface Keys {
        long count();

        /** Moves the table's cursor to the round's next key. */
        boolean next();

        /** Called when {@link #next} has answered false, with the number of values that the round found expired. */
        void endRound(long expired);
    }

    /** Removes what has expired of the key that {@link Keys#next} has moved to. */
    public interface Broom {
        /** The test takes a stamped value. It must be shown at least the oldest that stays. */
        void sweepKey(Predicate<Object> isExpired);
    }

    private final Mailbox mailbox;
    private final long timeToLive;
    private final long roundMillis;
    private final Pace pace;
    private final Keys keys;
    private final Broom broom;
    private @Nullable Future<?> nextStep;
    private long stepTime;
    private boolean closed;
    // No value is older. During a round, no value that it has passed or that was written since it began.
    private long oldest = Long.MAX_VALUE;
    private long now;
    private long writes;
    // Negative after a key with more values than a step had visits for.
    private long credit;
    private boolean inRound;
    private long roundStart = Long.MIN_VALUE;
    private long keysOfRound;
    private long visitsOfRound;
    private long expiredOfRound;

    public Sweeper(Mailbox mailbox, long timeToLive, Pace pace, Keys keys, Broom broom) {
        this.mailbox = mailbox;
        this.timeToLive = timeToLive;
        this.pace = pace;
        this.keys = keys;
        this.broom = broom;
        roundMillis = Math.max(STEP_MILLIS, timeToLive / pace.roundsPerTimeToLive());
        if (keys.count() > 0) {
            oldest = Long.MIN_VALUE;
            scheduleAt(mailbox.now());
        }
    }

    void written(long stamp) {
        writes++;
        if (stamp < oldest) {
            oldest = stamp;
            if (nextStep == null) {
                scheduleAt(nextRound());
            }
        }
    }

    private long nextRound() {
        return Math.max(Times.plus(oldest, timeToLive), Times.plus(roundStart, roundMillis));
    }

    private void scheduleAt(long time) {
        long present = mailbox.now();
        stepTime = Math.max(present, time);
        nextStep = mailbox.schedule(stepTime - present, this);
    }

    @Override
    public void run() {
        if (closed) {
            return;
        }
        now = mailbox.now();
        if (!inRound && nextRound() <= now) {
            beginRound();
        }
        if (inRound) {
            credit = Math.min(0, credit) + allowance(1 + Math.max(0, now - stepTime) / (double) STEP_MILLIS);
            while (inRound && credit > 0) {
                sweepNextKey();
            }
        }
        writes = 0;
        nextStep = null;
        if (inRound || oldest != Long.MAX_VALUE) {
            scheduleAt(Math.max(mailbox.now() + STEP_MILLIS, inRound ? now : nextRound()));
        }
    }

    /** What would end the round in time, as far as that has been paid for. A step that is late stands for several. */
    private long allowance(double steps) {
        double visitsPerKey = keysOfRound == 0 ? 2 : visitsOfRound / (double) keysOfRound;
        double whole = Math.max((double) (visitsOfRound - credit), visitsPerKey * Math.max(keys.count(), keysOfRound));
        double inTime = whole * steps * STEP_MILLIS / roundMillis;
        double paid = (double) VISITS_PER_WRITE * writes + pace.perStepAtRest() * steps;
        return (long) (pace.leastPerStep() * steps + Math.min(inTime, paid));
    }

    private void beginRound() {
        inRound = true;
        roundStart = now;
        oldest = Long.MAX_VALUE;
        keysOfRound = 0;
        visitsOfRound = 0;
        expiredOfRound = 0;
    }

    private void sweepNextKey() {
        inRound = keys.next();
        if (inRound) {
            keysOfRound++;
            visitsOfRound++;
            credit--;
            broom.sweepKey(this);
        } else {
            keys.endRound(expiredOfRound);
        }
    }

    /** Whether a stamped value that the round has come to is to go. */
    @Override
    public boolean test(Object stamped) {
        visitsOfRound++;
        credit--;
        long since = ((Stamped<?>) stamped).since;
        if (now - since >= timeToLive) {
            expiredOfRound++;
            return true;
        }
        oldest = Math.min(oldest, since);
        return false;
    }

    /** Removes all that has expired, in one go. */
    public void catchUp() {
        now = mailbox.now();
        long before = credit;
        finishRound();
        if (Times.plus(oldest, timeToLive) <= now) {
            beginRound();
            finishRound();
        }
        credit = before;
    }

    private void finishRound() {
        while (inRound) {
            sweepNextKey();
        }
    }

    public void close() {
        closed = true;
        if (nextStep != null) {
            nextStep.cancel(false);
        }
    }
}
