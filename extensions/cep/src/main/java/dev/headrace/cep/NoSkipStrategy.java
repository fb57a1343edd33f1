package dev.headrace.cep;

import dev.headrace.cep.nfa.Skip;

/** See {@link AfterMatchSkipStrategy#noSkip}. */
public final class NoSkipStrategy extends AfterMatchSkipStrategy {
    private static final long serialVersionUID = 1L;

    NoSkipStrategy() {
        super(new Skip(Skip.Kind.NONE));
    }
}
