package dev.headrace.datastream.runtime.embedded;

import java.util.HashSet;
import java.util.Set;

/** The threads that wait for results of one job. It is also the lock of all that job's {@link ResultBacklog}s. */
public final class ResultReaders {
    private final Set<Thread> waiting = new HashSet<>();

    synchronized void beginWaiting() {
        waiting.add(Thread.currentThread());
        notifyAll();
    }

    synchronized void endWaiting() {
        waiting.remove(Thread.currentThread());
    }

    synchronized boolean isWaiting(Thread thread) {
        return waiting.contains(thread);
    }
}
