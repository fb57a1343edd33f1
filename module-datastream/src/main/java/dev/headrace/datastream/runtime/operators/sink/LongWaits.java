package dev.headrace.datastream.runtime.operators.sink;

import dev.headrace.datastream.connector.InitContext;
import dev.headrace.datastream.runtime.operators.BuiltInContext;
import dev.headrace.datastream.spi.operator.RecoveryControl;
import java.io.IOException;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Keeps checkpoints from timing out while a sink waits for its system. The task's thread is blocked then, so another one
 * looks in on it several times within each time-out. A short wait costs two writes of a field.
 */
final class LongWaits {
    private static final int LOOKS_PER_TIMEOUT = 8;

    private final BuiltInContext<?> context;
    private volatile boolean waiting;
    private @Nullable Thread watcher;

    LongWaits(BuiltInContext<?> context) {
        this.context = context;
    }

    void run(InitContext.Waiting call) throws IOException, InterruptedException {
        if (watcher == null) {
            RecoveryControl recovery = context.recovery();
            watcher = new Thread(() -> watch(recovery), Thread.currentThread().getName() + " waits");
            watcher.setDaemon(true);
            watcher.setUncaughtExceptionHandler(
                    (thread, thrown) -> context.mailbox().fail(thrown));
            watcher.start();
        }
        boolean outer = waiting;
        waiting = true;
        try {
            call.run();
        } finally {
            waiting = outer;
        }
    }

    private void watch(RecoveryControl recovery) {
        long pause = Math.max(1, context.config().getCheckpointConfig().getCheckpointTimeout() / LOOKS_PER_TIMEOUT);
        try {
            while (true) {
                TimeUnit.MILLISECONDS.sleep(pause);
                if (waiting) {
                    recovery.extendCheckpointTimeout();
                }
            }
        } catch (InterruptedException closed) {
            // The sink has closed.
        }
    }

    void close() throws InterruptedException {
        if (watcher != null) {
            watcher.interrupt();
            watcher.join();
        }
    }
}
