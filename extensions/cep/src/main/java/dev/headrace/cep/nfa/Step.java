package dev.headrace.cep.nfa;

import java.io.Serializable;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One step of a pattern as it was written: a condition, or a group of steps.
 *
 * @param group empty unless this is a group
 * @param gap the time limit from the event before
 */
public record Step(
        String name,
        Link link,
        Condition condition,
        List<Step> group,
        Repetition repetition,
        boolean optional,
        @Nullable Condition until,
        long gap)
        implements Serializable {
    public static final long NO_LIMIT = Long.MAX_VALUE;

    public static long limitOf(Duration duration) {
        if (duration.compareTo(Duration.ofMillis(1)) < 0) {
            throw new IllegalArgumentException("A pattern's time limit must be at least 1 ms, not " + duration + ".");
        }
        return duration.compareTo(Duration.ofMillis(NO_LIMIT)) < 0 ? duration.toMillis() : NO_LIMIT;
    }

    boolean isGroup() {
        return !group.isEmpty();
    }

    /** Whether it can be passed without an event. */
    boolean mayBeEmpty() {
        return optional || link.isNegative() || isHollow();
    }

    /** Whether it is a group in which no step needs an event. */
    boolean isHollow() {
        return isGroup() && group.stream().allMatch(Step::mayBeEmpty);
    }

    /** Appends all that the automaton's form depends on. Checkpoints record the text, so it can never be reworded. */
    void describe(StringBuilder text, boolean first) {
        text.append(first ? "" : " " + link.word() + " ");
        if (isGroup()) {
            describe(group, text.append('('));
            text.append(')');
        } else {
            text.append('"').append(name).append('"');
        }
        if (repetition.max() > 1) {
            text.append('{').append(repetition.min()).append(',');
            text.append(repetition.max() == Repetition.UNBOUNDED ? "" : repetition.max());
            text.append(' ').append(repetition.inner().word()).append('}');
        }
        text.append(optional ? " optional" : "").append(repetition.greedy() ? " greedy" : "");
        text.append(until == null ? "" : " until");
    }

    static void describe(List<Step> steps, StringBuilder text) {
        for (int i = 0; i < steps.size(); i++) {
            steps.get(i).describe(text, i == 0);
        }
    }
}
