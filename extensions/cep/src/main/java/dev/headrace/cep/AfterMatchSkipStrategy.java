package dev.headrace.cep;

import dev.headrace.cep.nfa.Skip;
import java.io.Serializable;
import java.util.Optional;

/**
 * Which other matches a match discards, complete or partial. Under any strategy but {@link #noSkip}, a match waits for
 * the partial matches that started before it.
 *
 * @serial exclude
 */
// The tag is for JDK 17's javadoc, which crashes on a serialized field of an internal record type.
@SuppressWarnings("InvalidBlockTag")
public class AfterMatchSkipStrategy implements Serializable {
    private static final long serialVersionUID = 1L;

    final Skip skip;

    AfterMatchSkipStrategy(Skip skip) {
        this.skip = skip;
    }

    public static NoSkipStrategy noSkip() {
        return new NoSkipStrategy();
    }

    /** Discards those that start with the same event. */
    public static AfterMatchSkipStrategy skipToNext() {
        return new AfterMatchSkipStrategy(new Skip(Skip.Kind.TO_NEXT));
    }

    /** Discards those that start no later than the match ends. */
    public static SkipPastLastStrategy skipPastLastEvent() {
        return new SkipPastLastStrategy();
    }

    /** Discards those that start before the named step's first event. */
    public static SkipToFirstStrategy skipToFirst(String patternName) {
        return new SkipToFirstStrategy(patternName, false);
    }

    /** Discards those that start before the named step's last event. */
    public static SkipToLastStrategy skipToLast(String patternName) {
        return new SkipToLastStrategy(patternName, false);
    }

    public boolean isSkipStrategy() {
        return skip.kind() != Skip.Kind.NONE;
    }

    public Optional<String> getPatternName() {
        return skip.step().isEmpty() ? Optional.empty() : Optional.of(skip.step());
    }

    @Override
    public String toString() {
        return (skip.kind() + " " + skip.step()).strip();
    }
}
