package dev.headrace.datastream.conformance;

import dev.headrace.datastream.runtime.core.Mailbox;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.concurrent.ScheduledFuture;

/** Processing time that moves only when a test says so. */
public final class SteppedClock implements Mailbox {
    private record Due(long time, long order, Mail mail) {}

    private final PriorityQueue<Due> scheduled =
            new PriorityQueue<>(Comparator.comparingLong(Due::time).thenComparingLong(Due::order));
    private long now;
    private long order;

    public SteppedClock(long now) {
        this.now = now;
    }

    public void advanceTo(long time) throws Exception {
        now = time;
        while (!scheduled.isEmpty() && scheduled.peek().time() <= now) {
            runNextMail();
        }
    }

    @Override
    public long now() {
        return now;
    }

    @Override
    public void execute(Mail mail) {
        scheduled.add(new Due(now, order++, mail));
    }

    /** Nothing can be cancelled, which alarms must bear anyway. */
    @Override
    public ScheduledFuture<?> schedule(long delayMillis, Mail mail) {
        scheduled.add(new Due(now + delayMillis, order++, mail));
        return null;
    }

    @Override
    public boolean hasMail() {
        return false;
    }

    @Override
    public void runNextMail() throws Exception {
        scheduled.remove().mail().run();
    }
}
