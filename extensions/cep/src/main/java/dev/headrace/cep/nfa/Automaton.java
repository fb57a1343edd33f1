package dev.headrace.cep.nfa;

import java.util.List;

/**
 * A compiled pattern. It has no empty transitions: each edge leads from one accepted event straight to the next, and
 * carries what the steps in between demand. It belongs to one thread.
 */
public final class Automaton {
    final List<String> names;
    final Way[] starts;
    final Wait[] waits;
    final long window;
    final Skip skip;

    Automaton(List<String> names, Way[] starts, Wait[] waits, long window, Skip skip) {
        this.names = names;
        this.starts = starts;
        this.waits = waits;
        this.window = window;
        this.skip = skip;
    }

    /** Throws {@code MalformedPatternException} if the pattern has no meaning, or needs more than {@code maxEdges} */
    public static Automaton of(Sequence pattern, int maxEdges) {
        return new PatternCompiler(pattern, Grammar.check(pattern), maxEdges).compile();
    }
}
