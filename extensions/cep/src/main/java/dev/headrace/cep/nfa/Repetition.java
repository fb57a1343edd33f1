package dev.headrace.cep.nfa;

import java.io.Serializable;

/**
 * How often a step occurs, if it does.
 *
 * @param inner how each repetition follows the one before
 * @param gap the time limit for each repetition but the last that {@code max} allows
 */
public record Repetition(int min, int max, Link inner, boolean greedy, long gap) implements Serializable {
    public static final int UNBOUNDED = Integer.MAX_VALUE;
    public static final Repetition ONCE = new Repetition(1, 1, Link.FOLLOWED_BY, false, Step.NO_LIMIT);

    public Repetition {
        if (min < 1 || max < min) {
            throw new IllegalArgumentException(
                    "A step cannot occur from " + min + " to " + max
                            + " times. The first number must be at least 1, and the second no less; for none, make it optional.");
        }
    }

    public Repetition withInner(Link link) {
        return new Repetition(min, max, link, greedy, gap);
    }

    public Repetition asGreedy() {
        return new Repetition(min, max, inner, true, gap);
    }
}
