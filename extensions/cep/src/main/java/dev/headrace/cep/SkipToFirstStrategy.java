package dev.headrace.cep;

import static java.util.Objects.requireNonNull;

import dev.headrace.cep.nfa.Skip;

/** See {@link AfterMatchSkipStrategy#skipToFirst}. */
public final class SkipToFirstStrategy extends AfterMatchSkipStrategy {
    private static final long serialVersionUID = 1L;

    SkipToFirstStrategy(String step, boolean failsOnMiss) {
        super(new Skip(Skip.Kind.TO_FIRST, requireNonNull(step, "patternName"), failsOnMiss));
    }

    /** Fails the job if a match has no event for the step, or starts with the one to skip to. */
    public SkipToFirstStrategy throwExceptionOnMiss() {
        return new SkipToFirstStrategy(skip.step(), true);
    }
}
