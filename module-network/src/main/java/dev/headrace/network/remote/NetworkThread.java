package dev.headrace.network.remote;

import io.netty.channel.EventLoop;
import io.netty.channel.SingleThreadIoEventLoop;
import io.netty.channel.nio.NioIoHandler;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;

/** The one thread that does a manager's I/O and owns all of its state that is not said to be guarded. It never blocks. */
final class NetworkThread {
    // Not a group, whose shutdown starts a thread that keeps the JVM alive for another second.
    final EventLoop loop = new SingleThreadIoEventLoop(
            null, new DefaultThreadFactory("headrace network", true), NioIoHandler.newFactory());

    private final Set<Connection> connections = new HashSet<>();
    private boolean stopping;

    /** Any thread may call this. Answers false if the thread has stopped, by when it has failed all that was open. */
    boolean execute(Runnable work) {
        try {
            loop.execute(work);
            return true;
        } catch (RejectedExecutionException e) {
            return false;
        }
    }

    /** Any thread may call this. It also waits for the selector's next turn, when the JDK frees a closed socket's port. */
    @SuppressWarnings("FutureReturnValueIgnored") // The inner future only marks a moment.
    void executeAndWait(Runnable work) {
        if (loop.inEventLoop()) {
            work.run();
            return;
        }
        try {
            loop.submit(() -> {
                        work.run();
                        return loop.schedule(() -> {}, 0, TimeUnit.SECONDS);
                    })
                    .syncUninterruptibly()
                    .getNow()
                    .awaitUninterruptibly();
        } catch (RejectedExecutionException e) {
            // The thread has stopped, and has closed all that the work could have touched.
        }
    }

    ScheduledFuture<?> schedule(Duration delay, Runnable work) {
        return loop.schedule(work, delay.toNanos(), TimeUnit.NANOSECONDS);
    }

    void opened(Connection connection) {
        connections.add(connection);
    }

    void closed(Connection connection) {
        connections.remove(connection);
        stopIfDone();
    }

    /** Ends the thread once the last socket has closed. */
    void stop() {
        stopping = true;
        stopIfDone();
    }

    private void stopIfDone() {
        if (stopping && connections.isEmpty()) {
            var unused = loop.shutdownGracefully(0, 0, TimeUnit.SECONDS);
        }
    }

    /** Called from another thread. An interrupt does not cut it short, since a last confirmation may be on its way. */
    void awaitStop() {
        boolean interrupted = false;
        while (!loop.inEventLoop() && !loop.isTerminated()) {
            try {
                loop.awaitTermination(1, TimeUnit.DAYS);
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
