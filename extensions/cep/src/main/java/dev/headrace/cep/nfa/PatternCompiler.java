package dev.headrace.cep.nfa;

import dev.headrace.cep.pattern.MalformedPatternException;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Unrolls a pattern's repetitions into positions, and gives each position the edges to whatever may be accepted next.
 * Edges are listed with a step's own repetition before what follows it; under a skip strategy, that order decides
 * between matches that start together. It also numbers the waits, which checkpoints record, so it can never change.
 */
final class PatternCompiler {
    private final Sequence pattern;
    private final List<String> names;
    private final int maxEdges;
    private final IdentityHashMap<Condition, Check> checks = new IdentityHashMap<>();
    private final List<Wait> waits = new ArrayList<>();
    private int positions;

    /**
     * A step and its repetitions, of which the last stands for all further ones if there is no upper bound.
     *
     * @param absent the checks of the notFollowedBy steps before it, with only optional steps between
     */
    private record Unrolled(Step step, List<Copy> copies, List<Check> absent) {}

    /** A position for a plain step, a body for a group. {@code untils} are those of the groups around it. */
    private record Copy(@Nullable Position position, List<Unrolled> body, List<Check> untils) {}

    PatternCompiler(Sequence pattern, List<String> names, int maxEdges) {
        this.pattern = pattern;
        this.names = names;
        this.maxEdges = maxEdges;
    }

    Automaton compile() {
        List<Unrolled> steps = unroll(pattern.steps(), List.of());
        Way[] starts = waysOf(connect(steps, Link.NEXT, List.of(Edge.END), List.of(), true));
        return new Automaton(names, starts, waits.toArray(new Wait[0]), pattern.window(), pattern.skip());
    }

    private List<Unrolled> unroll(List<Step> steps, List<Check> untils) {
        List<Unrolled> unrolled = new ArrayList<>();
        List<Check> absent = List.of();
        for (Step step : steps) {
            Repetition repetition = step.repetition();
            int count = repetition.max() == Repetition.UNBOUNDED ? repetition.min() : repetition.max();
            List<Check> inside = new ArrayList<>(untils);
            if (step.until() != null) {
                inside.add(checkOf(step.until()));
            }
            List<Copy> copies = new ArrayList<>();
            while (copies.size() < count) {
                requireRoom(++positions);
                Position position =
                        step.isGroup() ? null : new Position(names.indexOf(step.name()), checkOf(step.condition()));
                copies.add(new Copy(position, unroll(step.group(), inside), untils));
            }
            unrolled.add(new Unrolled(step, copies, absent));
            if (step.link() == Link.NOT_FOLLOWED_BY) {
                absent = concat(absent, List.of(checkOf(step.condition())));
            } else if (!step.optional()) {
                absent = List.of();
            }
        }
        return unrolled;
    }

    /**
     * The edges into a sequence, which is entered by {@code link} and left by {@code after}. If {@code settle} is set,
     * its positions get their edges too. {@code following} are the negative steps directly after it.
     */
    private List<Edge> connect(
            List<Unrolled> steps, Link link, List<Edge> after, List<Step> following, boolean settle) {
        List<Edge> edges = after;
        List<Step> negatives = following;
        for (int i = steps.size() - 1; i >= 0; i--) {
            Step step = steps.get(i).step();
            if (step.link().isNegative()) {
                edges = map(edges, edge -> negated(edge, step));
                negatives = concat(List.of(step), negatives);
                continue;
            }
            List<Edge> exits = leaving(step, edges, negatives);
            if (settle) {
                settle(steps.get(i), exits, negatives);
            }
            edges = entering(steps.get(i), 0, i == 0 ? link : step.link(), exits);
            if (step.optional() && !step.isHollow()) {
                edges = bypassed(
                        edges, map(exits, exit -> exit.endsAtOnce() ? exit.as(Edge.Kind.END_BY_OMISSION) : exit));
            }
            negatives = List.of();
        }
        return edges;
    }

    private void settle(Unrolled unrolled, List<Edge> exits, List<Step> negatives) {
        Repetition repetition = unrolled.step().repetition();
        int last = unrolled.copies().size() - 1;
        for (int i = 0; i <= last; i++) {
            boolean mayEnd = i + 1 >= repetition.min();
            List<Edge> edges = List.of();
            if (i + 1 < repetition.max()) {
                edges = entering(unrolled, i + 1, repetition.inner(), List.of());
                for (Step negative : negatives) {
                    edges = map(edges, edge -> insideLoop(edge, negative, mayEnd, repetition));
                }
            }
            edges = mayEnd ? bypassed(edges, exits) : edges;
            Copy copy = unrolled.copies().get(i);
            if (copy.position() == null) {
                connect(copy.body(), Link.NEXT, edges, negatives, true);
            } else {
                settle(copy.position(), edges);
            }
        }
    }

    private void settle(Position position, List<Edge> edges) {
        position.completes = edges.stream().anyMatch(Edge::endsAtOnce);
        Way[] ways = waysOf(edges);
        if (ways.length > 0) {
            position.after = new Wait(waits.size(), ways, true);
            waits.add(position.after);
        }
    }

    /** In Flink's order, in which the way past a group comes before the ways past its first step alone. */
    private static List<Edge> bypassed(List<Edge> into, List<Edge> past) {
        List<Edge> edges = new ArrayList<>(into);
        edges.addAll(Math.min(1, edges.size()), past);
        return edges;
    }

    /** The edges into a step's repetition with this index. {@code exits} matter only for a group that may be empty. */
    private List<Edge> entering(Unrolled unrolled, int index, Link link, List<Edge> exits) {
        Step step = unrolled.step();
        Copy copy = unrolled.copies().get(Math.min(index, unrolled.copies().size() - 1));
        long gap = Math.min(
                step.gap(),
                index + 1 == step.repetition().max()
                        ? Step.NO_LIMIT
                        : step.repetition().gap());
        if (copy.position() == null) {
            return map(connect(copy.body(), link, exits, List.of(), false), edge -> edge.within(gap));
        }
        Edge.Kind kind = switch (link) {
            case FOLLOWED_BY -> Edge.Kind.FIRST_FIT;
            case FOLLOWED_BY_ANY -> Edge.Kind.EVERY_FIT;
            default -> Edge.Kind.STRICT;
        };
        Edge edge = new Edge(kind, copy.position(), List.of(), gap);
        for (Check until : copy.untils()) {
            edge = edge.guardedBy(Guard.Kind.ENDS, until);
        }
        if (step.until() != null) {
            edge = edge.guardedBy(index == 0 ? Guard.Kind.REFUSES : Guard.Kind.ENDS, checkOf(step.until()));
        }
        // As in Flink, a notFollowedBy also reaches forward, to the events that a match can do without.
        Repetition repetition = step.repetition();
        if (index == 0 ? step.optional() : index >= repetition.min() && repetition.max() != Repetition.UNBOUNDED) {
            for (Check absent : unrolled.absent()) {
                edge = edge.guardedBy(Guard.Kind.LATER_FORBIDS, absent);
            }
        }
        return List.of(edge);
    }

    /** A greedy step is not left past an event that it could accept, unless its {@code until} comes first. */
    private List<Edge> leaving(Step step, List<Edge> edges, List<Step> negatives) {
        if (!step.repetition().greedy()
                || step.repetition().min() == step.repetition().max()) {
            return edges;
        }
        // Greed binds the step after the loop, and notNext is over after one event.
        boolean brief = negatives.stream().anyMatch(negative -> negative.link() == Link.NOT_NEXT);
        List<Edge> exits = new ArrayList<>();
        for (Edge edge : edges) {
            Edge greedy =
                    edge.guardedBy(brief ? Guard.Kind.FIRST_MUST_FAIL : Guard.Kind.ENDS, checkOf(step.condition()));
            if (step.until() == null || edge.endsAtOnce()) {
                exits.add(greedy);
            } else {
                exits.add(edge.guardedBy(Guard.Kind.FIRST_MUST_PASS, checkOf(step.until())));
                exits.add(greedy.guardedBy(Guard.Kind.FIRST_MUST_FAIL, checkOf(step.until())));
            }
        }
        requireRoom(exits.size());
        return exits;
    }

    /** As in Flink, a negative step after a loop reaches into the loop's gaps, and how far depends on the loop. */
    private Edge insideLoop(Edge edge, Step negative, boolean mayEnd, Repetition loop) {
        if (negative.link() == Link.NOT_NEXT && mayEnd && loop.greedy()) {
            return edge.guardedBy(Guard.Kind.FIRST_MUST_FAIL_OR_FIT, checkOf(negative.condition()));
        }
        if (negative.link() == Link.NOT_NEXT) {
            return mayEnd ? negated(edge, negative) : edge;
        }
        return mayEnd && loop.max() != Repetition.UNBOUNDED
                ? edge.guardedBy(Guard.Kind.FIRST_FORBIDS, checkOf(negative.condition()))
                : negated(edge, negative);
    }

    private Edge negated(Edge edge, Step negative) {
        Check check = checkOf(negative.condition());
        Edge result = negative.link() == Link.NOT_NEXT
                ? (edge.endsAtOnce() ? Edge.END.as(Edge.Kind.END_ON_NEXT) : edge)
                        .guardedBy(Guard.Kind.FIRST_MUST_FAIL, check)
                : (edge.kind() == Edge.Kind.END ? Edge.END.as(Edge.Kind.END_ON_TIMEOUT) : edge)
                        .guardedBy(Guard.Kind.FORBIDS, check);
        return result.target() == null ? result.within(negative.gap()) : result;
    }

    private Way[] waysOf(List<Edge> edges) {
        List<Way> ways = new ArrayList<>();
        for (Edge edge : edges) {
            if (edge.kind() == Edge.Kind.END_ON_TIMEOUT && Math.min(edge.gap(), pattern.window()) == Step.NO_LIMIT) {
                throw new MalformedPatternException(
                        "A pattern that ends with notFollowedBy needs within(...), to say how long the event must stay away.");
            }
            if (!edge.endsAtOnce()) {
                ways.add(new Way(edge, waits));
                requireRoom(waits.size() / 3);
            }
        }
        return ways.toArray(new Way[0]);
    }

    private void requireRoom(int used) {
        if (used > maxEdges) {
            throw new MalformedPatternException(
                    "The pattern is too large: with its repetitions written out, it has over " + maxEdges
                            + " steps or transitions. For a high upper bound, use a loop without one.");
        }
    }

    private Check checkOf(Condition condition) {
        return checks.computeIfAbsent(condition, Check::new);
    }

    private static List<Edge> map(List<Edge> edges, UnaryOperator<Edge> change) {
        List<Edge> changed = new ArrayList<>(edges);
        changed.replaceAll(change);
        return changed;
    }

    private static <T> List<T> concat(List<T> first, List<T> second) {
        List<T> both = new ArrayList<>(first);
        both.addAll(second);
        return both;
    }
}
