package dev.headrace.compatibility.cep;

import dev.headrace.compatibility.cep.Cases.Link;
import dev.headrace.compatibility.cep.Cases.Skip;
import dev.headrace.compatibility.cep.Cases.Spec;
import dev.headrace.compatibility.cep.Cases.Step;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The kinds of pattern that Flink gets wrong, as {@code docs/reference/patterns.md} lists them. */
@SuppressWarnings("ImmutableEnumChecker")
public enum FlinkFault {
    LOOP_BEFORE_ABSENCE(at -> at.step().link() == Link.NOT_FOLLOWED_BY
            && at.isLast()
            && at.before().hasOpenEnd()),
    HELD_AT_END_OF_INPUT(at -> at.spec().skip() != Skip.NONE && at.spec().window() == 0),
    GAP_BESIDE_CHOICE(at -> at.step().gap() > 0
            && (at.step().repeats()
                    || at.step().optional()
                    || at.before().hasOpenEnd()
                    || at.before().step().negative())),
    NEGATIVE_DROPPED(at -> at.step().negative()
            && (at.isLast()
                    ? at.group() != null
                    : at.after().negative() || (at.step().link() == Link.NOT_NEXT && at.restMayBeEmpty()))),
    GREED_AT_EDGE_OF_GROUP(at ->
            at.step().greedy() && (at.isLast() ? at.group() != null : at.after().isGroup())),
    GREED_BEFORE_OMISSION(at -> at.step().link() == Link.NOT_FOLLOWED_BY
            && at.before().step().greedy()
            && !at.isLast()
            && at.after().mayBeEmpty()),
    GREED_AFTER_NEGATIVE(
            at -> at.step().greedy() && at.step().optional() && at.step().max() == Step.MANY && at.earlierNegative()),
    GROUP_LOOP_LEFT_LATE(
            at -> at.step().isGroup() && at.step().min() < at.step().max() && (!at.isLast() || at.group() != null)),
    FIRST_STEP_OF_GROUP(at -> at.group() != null
            && at.index() == 0
            && (at.step().repeats() || at.step().isGroup() || at.step().optional()));

    private final Predicate<Place> applies;

    FlinkFault(Predicate<Place> applies) {
        this.applies = applies;
    }

    public static List<FlinkFault> of(Spec spec) {
        return Stream.of(values())
                .filter(fault -> places(spec, spec.steps(), null).anyMatch(fault.applies))
                .toList();
    }

    private static Stream<Place> places(Spec spec, List<Step> steps, Step group) {
        return IntStream.range(0, steps.size())
                .mapToObj(i -> new Place(spec, group, steps, i))
                .flatMap(at ->
                        Stream.concat(Stream.of(at), places(spec, at.step().group(), at.step())));
    }

    /** A step among its neighbours. {@code group} is null at the top. */
    private record Place(Spec spec, Step group, List<Step> steps, int index) {
        Step step() {
            return steps.get(index);
        }

        Place before() {
            return new Place(spec, group, steps, index - 1);
        }

        Step after() {
            return steps.get(index + 1);
        }

        boolean isLast() {
            return index == steps.size() - 1;
        }

        boolean restMayBeEmpty() {
            return steps.stream().skip(index + 1L).allMatch(Step::mayBeEmpty);
        }

        boolean earlierNegative() {
            return index > 0
                    && (before().step().link() == Link.NOT_FOLLOWED_BY
                            || (before().step().optional() && before().earlierNegative()));
        }

        /** Whether, after an event, the step may be over as well as go on. */
        boolean hasOpenEnd() {
            Step step = step();
            return step.optional()
                    || step.min() < step.max()
                    || (step.isGroup()
                            && new Place(spec, step, step.group(), step.group().size() - 1).hasOpenEnd());
        }
    }
}
