package dev.headrace.datastream.runtime.lookup;

import dev.headrace.datastream.job.JobID;
import dev.headrace.datastream.spi.plan.LookupPlan;
import java.io.Closeable;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;

/**
 * Lets the subtasks of one join that run in this JVM find the same cache, on whichever host. The last to leave closes it.
 *
 * <p><b>Thread:</b> any.
 */
final class SharedCaches {
    // Guarded by the class, as are the counts of users.
    private static final Map<String, Lease<?>> OPEN = new HashMap<>();

    private SharedCaches() {}

    /** What subtasks share. */
    interface Cache extends Closeable {
        /** A subtask that restarts must not get the cache that made it fail, though others may still hold that. */
        default boolean hasFailed() {
            return false;
        }
    }

    /** The factory must be quick. Each caller closes the result once. */
    @SuppressWarnings("unchecked")
    static synchronized <C extends Cache> Lease<C> lease(JobID job, LookupPlan<?> plan, Supplier<C> factory) {
        String name = job + "/" + plan.id();
        Lease<C> lease = (Lease<C>) OPEN.get(name);
        if (lease == null || lease.cache.hasFailed()) {
            lease = new Lease<>(name, factory.get());
            OPEN.put(name, lease);
        }
        lease.users++;
        return lease;
    }

    /** Whether that was the last user. */
    private static synchronized boolean leave(Lease<?> lease) {
        if (--lease.users > 0) {
            return false;
        }
        OPEN.remove(lease.name, lease);
        return true;
    }

    static final class Lease<C extends Cache> implements Closeable {
        final C cache;
        private final String name;
        private int users;

        private Lease(String name, C cache) {
            this.name = name;
            this.cache = cache;
        }

        @Override
        public void close() throws IOException {
            if (leave(this)) {
                cache.close();
            }
        }
    }
}
