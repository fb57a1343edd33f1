package dev.headrace.cep.nfa;

/** A condition in one subtask's automaton. A simple one remembers its answer for the current event. */
final class Check {
    private final Condition condition;
    private final boolean simple;
    private long askedInRound;
    private boolean answer;

    Check(Condition condition) {
        this.condition = condition;
        simple = condition.isSimple();
    }

    boolean holds(Candidate candidate) throws Exception {
        if (askedInRound != candidate.round) {
            answer = condition.holds(candidate.event, candidate);
            if (simple) {
                askedInRound = candidate.round;
            }
        }
        return answer;
    }
}
