package dev.headrace.cep.pattern;

/** What a time limit is measured between. */
public enum WithinType {
    /** The step's event and the one accepted before it. */
    PREVIOUS_AND_CURRENT,
    /** The first and the last event of the match. */
    FIRST_AND_LAST
}
