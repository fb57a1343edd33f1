package dev.headrace.cep.nfa;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** An {@link Edge} as the matcher runs it. */
final class Way {
    /** The bits of a verdict: the match may be completed, may go on with the event, and may go on without it. */
    static final int COMPLETE = 1;

    static final int EXTEND = 2;
    static final int PASS = 4;

    final @Nullable Position target;
    final long gap;
    final boolean endsOnTimeout;
    /** The waits on this edge alone, before and after an event has passed. */
    final Wait alone;

    final Wait later;

    private final Guard[] guards;
    private final int onFit;
    private final int onMisfit;

    /** Adds its waits to the list. */
    Way(Edge edge, List<Wait> waits) {
        target = edge.target();
        gap = edge.gap();
        endsOnTimeout = edge.kind() == Edge.Kind.END_ON_TIMEOUT;
        guards = edge.guards().toArray(new Guard[0]);
        onFit = COMPLETE | EXTEND | (edge.kind() == Edge.Kind.EVERY_FIT ? PASS : 0);
        onMisfit = switch (edge.kind()) {
            case STRICT -> 0;
            case END_ON_NEXT -> COMPLETE;
            default -> PASS;
        };
        Way[] only = {this};
        alone = new Wait(waits.size(), only, true);
        later = new Wait(waits.size() + 1, only, false);
        waits.add(alone);
        waits.add(later);
    }

    int judge(Candidate candidate, boolean first) throws Exception {
        int allowed = guards.length == 0 ? COMPLETE | EXTEND | PASS : allowedByGuards(candidate, first);
        if (allowed == 0) {
            return 0;
        }
        return allowed & (target != null && target.check.holds(candidate) ? onFit : onMisfit);
    }

    private int allowedByGuards(Candidate candidate, boolean first) throws Exception {
        int allowed = COMPLETE | EXTEND | PASS;
        for (int i = 0; i < guards.length && allowed != 0; i++) {
            Check check = guards[i].check();
            allowed &= switch (guards[i].kind()) {
                case ENDS -> check.holds(candidate) ? 0 : allowed;
                case FORBIDS -> check.holds(candidate) ? (target == null ? 0 : COMPLETE) : allowed;
                case FIRST_FORBIDS -> first && check.holds(candidate) ? COMPLETE : allowed;
                case LATER_FORBIDS -> !first && check.holds(candidate) ? COMPLETE : allowed;
                case REFUSES -> check.holds(candidate) ? PASS : allowed;
                case FIRST_MUST_FAIL -> first && check.holds(candidate) ? 0 : allowed;
                case FIRST_MUST_FAIL_OR_FIT -> first && check.holds(candidate) ? COMPLETE | EXTEND : allowed;
                case FIRST_MUST_PASS -> first && !check.holds(candidate) ? 0 : allowed;
            };
        }
        return allowed;
    }
}
