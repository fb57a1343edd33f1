package dev.headrace.cep.nfa;

/**
 * A state of the automaton. Directly after an event a partial match waits on all the edges of its position at once. The
 * next event, or a deadline, parts it into one partial match for each edge that is left.
 */
final class Wait {
    /** Its index in the automaton, which checkpoints record. */
    final int id;

    final Way[] ways;
    /** Whether no event has passed since the last one was accepted. */
    final boolean fresh;
    /** The shortest of its edges. */
    final long gap;

    Wait(int id, Way[] ways, boolean fresh) {
        this.id = id;
        this.ways = ways;
        this.fresh = fresh;
        long shortest = Step.NO_LIMIT;
        for (Way way : ways) {
            shortest = Math.min(shortest, way.gap);
        }
        gap = shortest;
    }
}
