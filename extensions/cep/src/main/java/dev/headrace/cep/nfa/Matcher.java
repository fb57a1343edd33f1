package dev.headrace.cep.nfa;

import static java.util.Objects.requireNonNull;

import dev.headrace.datastream.spi.operator.Mailbox;
import dev.headrace.datastream.spi.support.Times;
import dev.headrace.memory.jit.OutOfLine;
import dev.headrace.types.TypeSerializer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/** Runs an {@link Automaton} over one key after another. It edits a key's list of partial matches in place. */
public final class Matcher {
    private static final Comparator<Run> BY_START = Comparator.comparingLong(run -> run.startNumber);

    private final Automaton automaton;
    private final Wait[] waits;
    private final boolean skips;
    private final int skipStep;
    private final Candidate candidate;
    private final Listener listener;
    private final List<Run> complete = new ArrayList<>();
    private final List<Run> expired = new ArrayList<>();

    // While a list is being rebuilt: its last partial match so far.
    private @Nullable Run tail;

    /** Where results go. It must not call the matcher, except for {@link #eventsOf}. */
    public interface Listener {
        void matched(Run match, long time) throws Exception;

        void timedOut(Run partialMatch, long deadline) throws Exception;
    }

    public Matcher(Automaton automaton, Mailbox clock, Listener listener) {
        this.automaton = automaton;
        this.listener = listener;
        waits = automaton.waits;
        skips = automaton.skip.kind() != Skip.Kind.NONE;
        skipStep = automaton.names.indexOf(automaton.skip.step());
        candidate = new Candidate(automaton.names, clock);
    }

    /**
     * Offers an event to each partial match, and as the start of new ones. Returns false, leaving the runs unusable, as
     * soon as there are more than {@code limit}.
     */
    @OutOfLine
    public boolean offer(Runs runs, Object event, long time, int limit) throws Exception {
        passTime(runs, time);
        candidate.round++;
        candidate.event = event;
        candidate.time = time;
        runs.events++;
        Run run = restart(runs);
        while (run != null && runs.size <= limit) {
            Run following = run.next;
            offerTo(runs, run);
            run = following;
        }
        candidate.run = null;
        for (Way start : automaton.starts) {
            accept(runs, null, start, start.judge(candidate, true));
        }
        close(runs);
        if (runs.size > limit) {
            complete.clear();
            return false;
        }
        emit(runs, time);
        runs.weigh();
        return runs.size() <= limit;
    }

    private void offerTo(Runs runs, Run run) throws Exception {
        candidate.run = run;
        Wait wait = waits[run.state];
        boolean kept = false;
        for (Way way : wait.ways) {
            int verdict = way.judge(candidate, wait.fresh);
            if (verdict != Way.PASS) {
                accept(runs, run, way, verdict);
            }
            if ((verdict & Way.PASS) != 0) {
                append(runs, kept ? run.twin() : run, way.later);
                kept = true;
            }
        }
        if (!kept) {
            run.next = null;
        }
    }

    private void accept(Runs runs, @Nullable Run run, Way way, int verdict) {
        if ((verdict & Way.COMPLETE) == 0) {
            return;
        }
        Position target = way.target;
        if (target == null) {
            complete.add(requireNonNull(run));
            return;
        }
        Run longer = new Run(candidate.event, candidate.time, runs.events, target.step, run);
        // The run that it extends may be a twin, which has not been counted.
        runs.historyAtMost += 2;
        if (target.completes) {
            complete.add(longer);
        }
        if (target.after != null && (verdict & Way.EXTEND) != 0) {
            append(runs, longer, target.after);
            runs.deadline = Math.min(runs.deadline, deadlineOf(longer, target.after.gap));
        }
    }

    /** Ends the partial matches whose deadline is this time or earlier. */
    public void passTime(Runs runs, long time) throws Exception {
        if (time >= runs.deadline) {
            expire(runs, time);
        }
    }

    /** Drops the partial matches without a word, which frees the complete ones that were waiting for them. */
    public void abandon(Runs runs, long time) throws Exception {
        restart(runs);
        close(runs);
        emit(runs, time);
    }

    private void expire(Runs runs, long time) throws Exception {
        runs.deadline = Long.MAX_VALUE;
        Run run = restart(runs);
        while (run != null) {
            Run following = run.next;
            Wait wait = waits[run.state];
            if (deadlineOf(run, wait.gap) > time) {
                keep(runs, run, wait);
            } else {
                expire(runs, run, wait, time);
            }
            run = following;
        }
        close(runs);
        emit(runs, time);
        runs.weigh();
        for (int i = 0; i < expired.size(); i++) {
            listener.timedOut(expired.get(i), deadlineOf(expired.get(i), waits[expired.get(i).state].gap));
        }
        expired.clear();
    }

    private void expire(Runs runs, Run run, Wait wait, long time) {
        run.next = null;
        boolean matched = false;
        boolean limited = false;
        for (Way way : wait.ways) {
            if (deadlineOf(run, way.gap) > time) {
                keep(runs, run.twin(), way.alone);
            } else {
                matched |= way.endsOnTimeout;
                // At the end of time, a partial match that has no deadline goes without a word.
                limited |= Math.min(way.gap, automaton.window) != Step.NO_LIMIT;
            }
        }
        if (matched) {
            complete.add(run);
        } else if (limited) {
            expired.add(run);
        }
    }

    private void keep(Runs runs, Run run, Wait wait) {
        append(runs, run, wait);
        runs.deadline = Math.min(runs.deadline, deadlineOf(run, wait.gap));
    }

    private long deadlineOf(Run run, long gap) {
        long overall = automaton.window == Step.NO_LIMIT ? Long.MAX_VALUE : Times.plus(run.startTime, automaton.window);
        return gap == Step.NO_LIMIT ? overall : Math.min(overall, Times.plus(run.time, gap));
    }

    private @Nullable Run restart(Runs runs) {
        tail = null;
        runs.size = 0;
        return runs.first;
    }

    // Storing a reference costs a collector barrier, and most links stay as they are.
    @SuppressWarnings("ReferenceEquality")
    private void append(Runs runs, Run run, Wait wait) {
        run.state = wait.id;
        runs.size++;
        if (tail == null) {
            if (runs.first != run) {
                runs.first = run;
            }
        } else if (tail.next != run) {
            tail.next = run;
        }
        tail = run;
    }

    private void close(Runs runs) {
        if (tail == null) {
            runs.first = null;
            runs.deadline = Long.MAX_VALUE;
        } else {
            tail.next = null;
            tail = null;
        }
    }

    @OutOfLine
    private void emit(Runs runs, long time) throws Exception {
        if (complete.isEmpty() && runs.held == null) {
            return;
        }
        for (int i = 0; i < complete.size(); i++) {
            if (skips) {
                hold(runs, complete.get(i));
            } else {
                listener.matched(complete.get(i), time);
            }
        }
        complete.clear();
        if (runs.held != null) {
            release(runs, runs.held, time);
        }
    }

    static void hold(Runs runs, Run match) {
        if (runs.held == null) {
            runs.held = new PriorityQueue<>(2, BY_START);
        }
        runs.held.add(match);
    }

    /** Emits the matches that no earlier partial match can discard any more, and discards what they skip. */
    private void release(Runs runs, PriorityQueue<Run> held, long time) throws Exception {
        while (!held.isEmpty() && (runs.first == null || held.element().startNumber <= runs.first.startNumber)) {
            Run match = held.remove();
            long firstKept = automaton.skip.firstKept(match, skipStep);
            while (runs.first != null && runs.first.startNumber < firstKept) {
                Run skipped = runs.first;
                runs.first = skipped.next;
                runs.size--;
                skipped.next = null;
            }
            if (!held.isEmpty() && held.element().startNumber < firstKept) {
                held.removeIf(other -> other.startNumber < firstKept);
            }
            listener.matched(match, time);
        }
        if (held.isEmpty()) {
            runs.held = null;
        }
    }

    /** Copies of a run's events by step, the steps in the order of their first events. */
    public <T> Map<String, List<T>> eventsOf(Run last, TypeSerializer<T> serializer) {
        int length = 0;
        for (Run run = last; run != null; run = run.previous) {
            length++;
        }
        Run[] runs = new Run[length];
        for (Run run = last; run != null; run = run.previous) {
            runs[--length] = run;
        }
        Map<String, List<T>> events = new LinkedHashMap<>(8);
        for (int from = 0, to = 0; from < runs.length; from = to) {
            while (to < runs.length && runs[to].step == runs[from].step) {
                to++;
            }
            List<T> stretch = new ArrayList<>(to - from);
            for (int i = from; i < to; i++) {
                @SuppressWarnings("unchecked")
                T event = (T) runs[i].event;
                stretch.add(serializer.copy(event));
            }
            List<T> earlier = events.putIfAbsent(automaton.names.get(runs[from].step), stretch);
            if (earlier != null) {
                earlier.addAll(stretch);
            }
        }
        return events;
    }
}
