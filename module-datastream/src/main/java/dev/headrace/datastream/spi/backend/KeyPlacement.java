package dev.headrace.datastream.spi.backend;

import dev.headrace.datastream.job.SuppressRestartsException;
import dev.headrace.datastream.spi.state.KeyGroups;

/**
 * Notices keys of one piece of state that a restore would not find again, and keeps them out of snapshots.
 *
 * <p><b>Thread:</b> the task's.
 */
public final class KeyPlacement {
    private final BackendContext context;
    private final String stateName;
    private boolean misplaced;

    public KeyPlacement(BackendContext context, String stateName) {
        this.context = context;
        this.stateName = stateName;
    }

    /** Notes a key that has this hash now, and the one under which the state holds it. */
    public void note(int hash, int storedHash) {
        misplaced |= hash != storedHash || !context.owns(KeyGroups.groupOf(hash, context.keyGroups()));
    }

    public void requireRestorable() {
        if (misplaced) {
            throw new SuppressRestartsException(
                    "The state \"" + stateName
                            + "\" has a key that does not belong where it is, so no checkpoint of it could be"
                            + " restored. The key selector must give equal keys whenever it is called for one record, and a key"
                            + " must never change. To salt keys, put the random part into the record in a map before keyBy.",
                    null);
        }
    }
}
