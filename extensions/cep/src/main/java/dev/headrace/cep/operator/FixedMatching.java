package dev.headrace.cep.operator;

import dev.headrace.cep.nfa.Automaton;
import dev.headrace.cep.nfa.Matcher;
import dev.headrace.cep.nfa.Run;
import dev.headrace.cep.nfa.Runs;
import dev.headrace.cep.nfa.Sequence;
import dev.headrace.datastream.job.SuppressRestartsException;
import dev.headrace.datastream.spi.operator.OperatorContext;
import dev.headrace.datastream.spi.state.StateShape;
import dev.headrace.types.TypeSerializer;
import java.util.Set;

/** One pattern, which is part of the job. */
public final class FixedMatching<T, OUT> implements Matching<T, Runs>, Matcher.Listener {
    private static final int MAX_EDGES = 100_000;

    private final Sequence pattern;
    private final Handler<T, OUT> handler;
    private final Results<OUT> results;
    private final TypeSerializer<T> serializer;
    private final Allowance allowance;
    private final Matcher matcher;

    private FixedMatching(
            Sequence pattern,
            Handler<T, OUT> handler,
            OperatorContext<OUT> context,
            Intake<?, T> intake,
            Results<OUT> results) {
        this.pattern = pattern;
        this.handler = handler;
        this.results = results;
        Set<Object> functions = pattern.functions();
        functions.addAll(handler.functions());
        for (Object function : functions) {
            context.manage(function);
        }
        serializer = context.serializer(intake.type());
        allowance = new Allowance(intake.limit(), context.taskInfo().getNumberOfParallelSubtasks());
        matcher = new Matcher(Automaton.of(pattern, MAX_EDGES), context.mailbox(), this);
    }

    /** Refuses a malformed pattern here, where the stack trace points at the job's code. */
    public static <T, OUT> Plan<T, OUT> plan(Sequence pattern, Handler<T, OUT> handler) {
        Automaton.of(pattern, MAX_EDGES);
        return new FixedPlan<>(pattern, handler);
    }

    private record FixedPlan<T, OUT>(Sequence pattern, Handler<T, OUT> handler) implements Plan<T, OUT> {
        @Override
        public Matching<T, ?> create(OperatorContext<OUT> context, Intake<?, T> intake, Results<OUT> results) {
            return new FixedMatching<>(pattern, handler, context, intake, results);
        }
    }

    @Override
    public StateShape shape(StateShape events) {
        return StateShape.of(Runs.LAYOUT, events).meaning("partial matches of " + pattern.form());
    }

    @Override
    public Runs newProgress() {
        return new Runs();
    }

    @Override
    public void offer(Runs runs, T event, long time) throws Exception {
        String excess = allowance.offer(matcher, runs, event, time);
        if (excess != null) {
            throw new SuppressRestartsException("The pattern " + pattern.form() + " " + excess, null);
        }
    }

    @Override
    public void passTime(Runs runs, long time) throws Exception {
        int before = runs.weight();
        matcher.passTime(runs, time);
        allowance.changed(before, runs.weight());
    }

    @Override
    public void matched(Run match, long time) throws Exception {
        handler.onMatch().handle(matcher.eventsOf(match, serializer), results, results.at(time));
    }

    @Override
    public void timedOut(Run partialMatch, long deadline) throws Exception {
        Handler.OnTimeout<T> onTimeout = handler.onTimeout();
        if (onTimeout != null) {
            results.at(deadline);
            onTimeout.handle(matcher.eventsOf(partialMatch, serializer), results);
        }
    }
}
