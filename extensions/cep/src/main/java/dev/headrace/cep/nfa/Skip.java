package dev.headrace.cep.nfa;

import java.io.Serializable;

/**
 * Which other matches a match discards.
 *
 * @param step for {@code TO_FIRST} and {@code TO_LAST}
 * @param failsOnMiss whether it is an error if there is nothing to skip to
 */
public record Skip(Kind kind, String step, boolean failsOnMiss) implements Serializable {
    public Skip(Kind kind) {
        this(kind, "", false);
    }

    /** Matches that start before the event with this number are discarded. */
    long firstKept(Run match, int stepIndex) {
        return switch (kind) {
            case NONE -> Long.MIN_VALUE;
            case TO_NEXT -> match.startNumber + 1;
            case PAST_LAST -> match.number + 1;
            case TO_FIRST, TO_LAST -> numberOfStep(match, stepIndex);
        };
    }

    private long numberOfStep(Run match, int stepIndex) {
        long number = Long.MIN_VALUE;
        for (Run run = match; run != null; run = run.previous) {
            if (run.step == stepIndex && (kind == Kind.TO_FIRST || number == Long.MIN_VALUE)) {
                number = run.number;
            }
        }
        if (failsOnMiss && number <= match.startNumber) {
            throw new IllegalStateException("Could not skip to step \"" + step + "\", since "
                    + (number == Long.MIN_VALUE ? "the match has no event for it" : "the match starts there")
                    + ". Without throwExceptionOnMiss(), such a match discards nothing.");
        }
        return number;
    }

    boolean namesStep() {
        return kind == Kind.TO_FIRST || kind == Kind.TO_LAST;
    }

    /** The after-match skip strategies. */
    public enum Kind {
        NONE,
        TO_NEXT,
        PAST_LAST,
        TO_FIRST,
        TO_LAST
    }
}
