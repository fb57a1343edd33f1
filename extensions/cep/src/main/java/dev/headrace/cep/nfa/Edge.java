package dev.headrace.cep.nfa;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One way on from an accepted event: to the next that is accepted, or to the end of the pattern.
 *
 * @param target null for the end
 * @param gap the time limit from the accepted event
 */
record Edge(Kind kind, @Nullable Position target, List<Guard> guards, long gap) {
    static final Edge END = new Edge(Kind.END, null, List.of(), Step.NO_LIMIT);

    enum Kind {
        /** Takes the very next event. */
        STRICT,
        /** Takes the first event that fits. */
        FIRST_FIT,
        /** Takes every event that fits, each in a match of its own. */
        EVERY_FIT,
        /** The match is complete. */
        END,
        /** The same after optional steps, so that a notFollowedBy before them has nothing to guard. */
        END_BY_OMISSION,
        /** The match is complete once the next event has passed the guards. */
        END_ON_NEXT,
        /** The match is complete if its time runs out. */
        END_ON_TIMEOUT
    }

    boolean endsAtOnce() {
        return kind == Kind.END || kind == Kind.END_BY_OMISSION;
    }

    Edge as(Kind other) {
        return new Edge(other, target, guards, gap);
    }

    Edge within(long limit) {
        return new Edge(kind, target, guards, Math.min(gap, limit));
    }

    Edge guardedBy(Guard.Kind how, Check check) {
        List<Guard> all = new ArrayList<>(guards);
        all.add(new Guard(how, check));
        return new Edge(kind, target, all, gap);
    }
}
