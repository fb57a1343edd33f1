package dev.headrace.datastream.runtime.state;

import dev.headrace.datastream.runtime.core.Mailbox;
import dev.headrace.datastream.state.StateTtlConfig;
import java.util.HashSet;
import java.util.Set;

/** Now and then, between two records, releases the expired state of keys that may never be seen again. */
final class Sweeper<K> {
    private static final long SHORTEST_PAUSE_MILLIS = 50;
    // Sweeping takes no more than one part in this many of the task's time.
    private static final int PAUSE_PER_SWEEP = 20;

    private final KeyedStates<K> states;
    private final KeyTable<K, Object> rows;
    private final StateRegistry registry;
    private final Mailbox mailbox;
    private final Set<Integer> covered = new HashSet<>();

    Sweeper(KeyedStates<K> states, KeyTable<K, Object> rows, StateRegistry registry, Mailbox mailbox) {
        this.states = states;
        this.rows = rows;
        this.registry = registry;
        this.mailbox = mailbox;
    }

    void cover(int slot, StateTtlConfig ttl) {
        if (covered.add(slot)) {
            schedule(slot, ttl, 0);
        }
    }

    private void schedule(int slot, StateTtlConfig ttl, long lastSweepMillis) {
        long pause = Math.max(
                ttl.getTimeToLive().toMillis() / 2, Math.max(SHORTEST_PAUSE_MILLIS, PAUSE_PER_SWEEP * lastSweepMillis));
        var unused = mailbox.schedule(pause, () -> sweep(slot, ttl));
    }

    private void sweep(int slot, StateTtlConfig ttl) throws Exception {
        Expiry expiry = new Expiry(ttl, mailbox);
        long now = mailbox.now();
        states.clearKey();
        rows.rewrite((key, row) -> {
            Object contents = Rows.get(row, slot);
            return contents == null ? row : Rows.with(row, slot, expiry.survivors(contents, now), registry.width());
        });
        schedule(slot, ttl, mailbox.now() - now);
    }
}
