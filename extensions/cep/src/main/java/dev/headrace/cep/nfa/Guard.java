package dev.headrace.cep.nfa;

/** What a negative step, {@code until} or greed asks of the events that an {@link Edge} sees. */
record Guard(Kind kind, Check check) {
    enum Kind {
        /** An event that passes the check ends the wait. */
        ENDS,
        /** The same, but it is still accepted where that completes the match at once. */
        FORBIDS,
        /** As {@code FORBIDS}, for the wait's first event alone. */
        FIRST_FORBIDS,
        /** As {@code FORBIDS}, for all but the wait's first event. */
        LATER_FORBIDS,
        /** An event that passes the check is not accepted. */
        REFUSES,
        /** The wait ends if its first event passes the check. */
        FIRST_MUST_FAIL,
        /** The same, unless that event is accepted. */
        FIRST_MUST_FAIL_OR_FIT,
        /** The wait ends if its first event fails the check. */
        FIRST_MUST_PASS
    }
}
