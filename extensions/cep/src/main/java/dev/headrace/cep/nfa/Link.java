package dev.headrace.cep.nfa;

/** How a step, or a repetition of it, follows what is before. */
public enum Link {
    NEXT("next"),
    FOLLOWED_BY("followedBy"),
    FOLLOWED_BY_ANY("followedByAny"),
    NOT_NEXT("notNext"),
    NOT_FOLLOWED_BY("notFollowedBy");

    private final String word;

    Link(String word) {
        this.word = word;
    }

    /** Its name in the API, in rules and in checkpoints. */
    public String word() {
        return word;
    }

    boolean isNegative() {
        return this == NOT_NEXT || this == NOT_FOLLOWED_BY;
    }
}
