package dev.headrace.cep.operator;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headrace.cep.nfa.Automaton;
import dev.headrace.cep.nfa.Condition;
import dev.headrace.cep.nfa.Link;
import dev.headrace.cep.nfa.Matcher;
import dev.headrace.cep.nfa.Repetition;
import dev.headrace.cep.nfa.Run;
import dev.headrace.cep.nfa.Runs;
import dev.headrace.cep.nfa.Sequence;
import dev.headrace.cep.nfa.Skip;
import dev.headrace.cep.nfa.Step;
import java.util.List;
import org.junit.jupiter.api.Test;

class AllowanceTest {
    @Test
    void crowdedKeysShareTheHeapAndOthersAreLeftAlone() {
        Allowance allowance = new Allowance(1000, 2, 2 * 256 * 2500);
        allowance.changed(0, 1000);
        allowance.changed(0, 1000);
        allowance.changed(0, 64);
        assertThat(allowance.roomFor(64)).isEqualTo(500);
        assertThat(allowance.roomFor(1000)).isEqualTo(1500);

        allowance.changed(64, 500);
        assertThat(allowance.roomFor(0)).isEqualTo(64);
        allowance.changed(1000, 0);
        assertThat(allowance.roomFor(0)).isEqualTo(1000);
    }

    /** Each event starts a partial match and lengthens all others, so n of them hold n(n+1)/2 events. */
    @Test
    void fewPartialMatchesThatGrowLongAreStopped() throws Exception {
        Allowance allowance = new Allowance(5000, 1, 256 * 20_000);
        Matcher matcher = loop(Step.NO_LIMIT);
        Runs runs = new Runs();
        int events = 0;
        String excess = null;
        while (excess == null) {
            excess = allowance.offer(matcher, runs, "a", ++events);
        }
        assertThat(excess).contains("longer ones", "over 20000 events in one subtask");
        assertThat(events * (events + 1) / 2).isBetween(20_000, 40_000);
        assertThat(allowance.roomFor(0)).isEqualTo(20_000);
    }

    @Test
    void historyThatHasExpiredDoesNotCount() throws Exception {
        Allowance allowance = new Allowance(5000, 1, 256 * 20_000);
        Matcher matcher = loop(100);
        Runs runs = new Runs();
        for (int time = 0; time < 2000; time++) {
            assertThat(allowance.offer(matcher, runs, "a", time)).isNull();
        }
        assertThat(runs.weight()).isEqualTo(100 * 101 / 2);
        matcher.passTime(runs, 2089);
        assertThat(runs.weight()).isEqualTo(10 * 11 / 2);
    }

    private static Matcher loop(long window) {
        Repetition consecutive = new Repetition(1, Repetition.UNBOUNDED, Link.NEXT, false, Step.NO_LIMIT);
        Step step = new Step("a", Link.NEXT, Condition.any(), List.of(), consecutive, false, null, Step.NO_LIMIT);
        Automaton automaton = Automaton.of(new Sequence(List.of(step), window, new Skip(Skip.Kind.NONE)), 100);
        return new Matcher(automaton, null, new Matcher.Listener() {
            @Override
            public void matched(Run match, long time) {}

            @Override
            public void timedOut(Run partialMatch, long deadline) {}
        });
    }
}
