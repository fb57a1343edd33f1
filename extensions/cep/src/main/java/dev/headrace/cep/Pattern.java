package dev.headrace.cep;

import static java.util.Objects.requireNonNull;

import dev.headrace.cep.nfa.Condition;
import dev.headrace.cep.nfa.Link;
import dev.headrace.cep.nfa.Repetition;
import dev.headrace.cep.nfa.Sequence;
import dev.headrace.cep.nfa.Step;
import dev.headrace.cep.pattern.IterativeCondition;
import dev.headrace.cep.pattern.MalformedPatternException;
import dev.headrace.cep.pattern.WithinType;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The last step of a pattern, and through it the whole. Methods that take a name or a group add a step; the others change
 * this step and return it.
 *
 * @param <T> the type of the stream's events
 * @param <F> the type that this step accepts
 */
public class Pattern<T, F extends T> {
    private final String name;
    private final @Nullable Pattern<T, ?> previous;
    private final Link link;
    private final @Nullable Pattern<T, ?> group;
    private final AfterMatchSkipStrategy skip;
    private @Nullable Condition condition;
    private @Nullable Condition until;
    private @Nullable Repetition repetition;
    private boolean optional;
    private long window = Step.NO_LIMIT;
    private long gap = Step.NO_LIMIT;

    Pattern(
            String name,
            @Nullable Pattern<T, ?> previous,
            Link link,
            @Nullable Pattern<T, ?> group,
            AfterMatchSkipStrategy skip) {
        this.name = requireNonNull(name, "A step needs a name.");
        this.previous = previous;
        this.link = link;
        this.group = group;
        this.skip = requireNonNull(skip, "skip strategy");
    }

    public static <X> Pattern<X, X> begin(String name) {
        return begin(name, AfterMatchSkipStrategy.noSkip());
    }

    public static <X> Pattern<X, X> begin(String name, AfterMatchSkipStrategy skip) {
        return new Pattern<>(name, null, Link.NEXT, null, skip);
    }

    public static <T, F extends T> GroupPattern<T, F> begin(Pattern<T, F> group) {
        return begin(group, AfterMatchSkipStrategy.noSkip());
    }

    public static <T, F extends T> GroupPattern<T, F> begin(Pattern<T, F> group, AfterMatchSkipStrategy skip) {
        return new GroupPattern<>(null, Link.NEXT, group, skip);
    }

    /** A step that takes the very next event. */
    public Pattern<T, T> next(String name) {
        return then(name, Link.NEXT);
    }

    /** A step that takes the first event that fits. */
    public Pattern<T, T> followedBy(String name) {
        return then(name, Link.FOLLOWED_BY);
    }

    /** A step that takes every event that fits, each in a match of its own. */
    public Pattern<T, T> followedByAny(String name) {
        return then(name, Link.FOLLOWED_BY_ANY);
    }

    /** The very next event must not fit this step. */
    public Pattern<T, T> notNext(String name) {
        return then(name, Link.NOT_NEXT);
    }

    /** No event may fit this step until the next step has its own or, if there is none, the time has run out. */
    public Pattern<T, T> notFollowedBy(String name) {
        return then(name, Link.NOT_FOLLOWED_BY);
    }

    public GroupPattern<T, F> next(Pattern<T, F> group) {
        return new GroupPattern<>(this, Link.NEXT, group, skip);
    }

    public GroupPattern<T, F> followedBy(Pattern<T, F> group) {
        return new GroupPattern<>(this, Link.FOLLOWED_BY, group, skip);
    }

    public GroupPattern<T, F> followedByAny(Pattern<T, F> group) {
        return new GroupPattern<>(this, Link.FOLLOWED_BY_ANY, group, skip);
    }

    private Pattern<T, T> then(String nextName, Link nextLink) {
        return new Pattern<>(nextName, this, nextLink, null, skip);
    }

    /** The event must pass this condition, and those given before. */
    public Pattern<T, F> where(IterativeCondition<F> condition) {
        return combine(true, Condition.of(condition));
    }

    /** The event must pass this condition, or those given before. */
    public Pattern<T, F> or(IterativeCondition<F> condition) {
        return combine(false, Condition.of(condition));
    }

    @SuppressWarnings("unchecked")
    public <S extends F> Pattern<T, S> subtype(Class<S> type) {
        return (Pattern<T, S>) combine(true, new Condition.Subtype(requireNonNull(type, "type")));
    }

    private Pattern<T, F> combine(boolean both, Condition added) {
        if (group != null) {
            throw new UnsupportedOperationException("A group has no condition of its own. Give it to a step inside.");
        }
        condition = condition == null ? added : new Condition.Pair(condition, both, added);
        return this;
    }

    /** The loop takes no event that passes this condition, nor any after it. */
    public Pattern<T, F> until(IterativeCondition<F> condition) {
        repetitionFor("until");
        refuse(until != null, "has an until condition already");
        until = Condition.of(condition);
        return this;
    }

    /** A match must take less than this time. Of several such limits, the shortest counts. */
    public Pattern<T, F> within(@Nullable Duration limit) {
        return within(limit, WithinType.FIRST_AND_LAST);
    }

    public Pattern<T, F> within(@Nullable Duration limit, WithinType type) {
        if (limit != null && type == WithinType.FIRST_AND_LAST) {
            window = Step.limitOf(limit);
        } else if (limit != null) {
            gap = Step.limitOf(limit);
        }
        return this;
    }

    public Pattern<T, F> optional() {
        refuseIfNegative();
        optional = true;
        return this;
    }

    public Pattern<T, F> oneOrMore() {
        return timesOrMore(1);
    }

    /** Each event must come less than {@code gap} after the one before. */
    public Pattern<T, F> oneOrMore(@Nullable Duration gap) {
        return timesOrMore(1, gap);
    }

    public Pattern<T, F> timesOrMore(int times) {
        return timesOrMore(times, null);
    }

    /** As {@link #oneOrMore(Duration)}. */
    public Pattern<T, F> timesOrMore(int times, @Nullable Duration gap) {
        return times(times, Repetition.UNBOUNDED, gap);
    }

    public Pattern<T, F> times(int times) {
        return times(times, times);
    }

    /** As {@link #times(int, int, Duration)}. */
    public Pattern<T, F> times(int times, @Nullable Duration gap) {
        return times(times, times, gap);
    }

    public Pattern<T, F> times(int from, int to) {
        return times(from, to, null);
    }

    /** Each event must come less than {@code gap} after the one before, except, as in Flink, number {@code to}. */
    public Pattern<T, F> times(int from, int to, @Nullable Duration gap) {
        refuseIfNegative();
        refuse(repetition != null, "has a quantifier already");
        repetition = new Repetition(
                from == 0 ? 1 : from, to, Link.FOLLOWED_BY, false, gap == null ? Step.NO_LIMIT : Step.limitOf(gap));
        // As in Flink, this undoes an optional() before it.
        optional = from == 0;
        return this;
    }

    /** The loop leaves no event that fits it to a later step, nor lets one wait past it. */
    public Pattern<T, F> greedy() {
        refuse(group != null, "is a group, which cannot be greedy");
        repetition = repetitionFor("greedy").asGreedy();
        return this;
    }

    /** No other event may come between the repetitions. */
    public Pattern<T, F> consecutive() {
        return repeatBy(Link.NEXT, "consecutive");
    }

    /** The loop may leave out events that fit. */
    public Pattern<T, F> allowCombinations() {
        return repeatBy(Link.FOLLOWED_BY_ANY, "allowCombinations");
    }

    private Pattern<T, F> repeatBy(Link inner, String method) {
        Repetition current = repetitionFor(method);
        refuse(current.inner() != Link.FOLLOWED_BY, "has consecutive() or allowCombinations() already");
        repetition = current.withInner(inner);
        return this;
    }

    private Repetition repetitionFor(String method) {
        refuse(repetition == null, "needs oneOrMore, timesOrMore or times before " + method);
        return requireNonNull(repetition);
    }

    private void refuseIfNegative() {
        refuse(
                link == Link.NOT_NEXT || link == Link.NOT_FOLLOWED_BY,
                "is negative, so it cannot be optional or repeat");
    }

    private void refuse(boolean wrong, String why) {
        if (wrong) {
            throw new MalformedPatternException("The step \"" + name + "\" " + why + ".");
        }
    }

    /** For a group, the name of its first step. */
    public String getName() {
        return name;
    }

    public @Nullable Pattern<T, ? extends T> getPrevious() {
        return previous;
    }

    public AfterMatchSkipStrategy getAfterMatchSkipStrategy() {
        return skip;
    }

    /** The limit that was set on this step. */
    public Optional<Duration> getWindowSize() {
        return getWindowSize(WithinType.FIRST_AND_LAST);
    }

    public Optional<Duration> getWindowSize(WithinType type) {
        long limit = type == WithinType.FIRST_AND_LAST ? window : gap;
        return limit == Step.NO_LIMIT ? Optional.empty() : Optional.of(Duration.ofMillis(limit));
    }

    /** The pattern as it is now; later changes do not reach it. */
    final Sequence toSequence() {
        List<Step> steps = new ArrayList<>();
        long shortest = Step.NO_LIMIT;
        for (Pattern<T, ?> step = this; step != null; step = step.previous) {
            Sequence inner =
                    step.group == null ? new Sequence(List.of(), Step.NO_LIMIT, skip.skip) : step.group.toSequence();
            shortest = Math.min(shortest, Math.min(step.window, inner.window()));
            steps.add(new Step(
                    step.name,
                    step.link,
                    step.condition == null ? Condition.any() : step.condition,
                    inner.steps(),
                    step.repetition == null ? Repetition.ONCE : step.repetition,
                    step.optional,
                    step.until,
                    step.gap));
        }
        Collections.reverse(steps);
        return new Sequence(steps, shortest, skip.skip);
    }

    @Override
    public String toString() {
        return toSequence().form();
    }
}
