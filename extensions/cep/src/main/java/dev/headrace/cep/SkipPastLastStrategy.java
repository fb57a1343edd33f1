package dev.headrace.cep;

import dev.headrace.cep.nfa.Skip;

/** See {@link AfterMatchSkipStrategy#skipPastLastEvent}. */
public final class SkipPastLastStrategy extends AfterMatchSkipStrategy {
    private static final long serialVersionUID = 1L;

    SkipPastLastStrategy() {
        super(new Skip(Skip.Kind.PAST_LAST));
    }
}
