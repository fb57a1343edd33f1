package dev.headrace.cep;

import static java.util.Objects.requireNonNull;

import dev.headrace.cep.nfa.Skip;

/** See {@link AfterMatchSkipStrategy#skipToLast}. */
public final class SkipToLastStrategy extends AfterMatchSkipStrategy {
    private static final long serialVersionUID = 1L;

    SkipToLastStrategy(String step, boolean failsOnMiss) {
        super(new Skip(Skip.Kind.TO_LAST, requireNonNull(step, "patternName"), failsOnMiss));
    }

    /** As {@link SkipToFirstStrategy#throwExceptionOnMiss}. */
    public SkipToLastStrategy throwExceptionOnMiss() {
        return new SkipToLastStrategy(skip.step(), true);
    }
}
