package dev.headrace.compatibility.cep;

import dev.headrace.compatibility.cep.Cases.Event;
import dev.headrace.compatibility.cep.Cases.Link;
import dev.headrace.compatibility.cep.Cases.Spec;
import dev.headrace.compatibility.cep.Cases.Step;
import dev.headrace.compatibility.cep.Cases.Test;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Finds a pattern's matches with the whole input in view, by trying every event for every step. It has no automaton. */
public final class BruteForce {
    private final Spec spec;
    private final List<Event> input;
    private final List<Taken> taken = new ArrayList<>();
    private final List<List<Taken>> matches = new ArrayList<>();

    private record Taken(String step, Event event) {}

    /** What the steps that were passed since the last accepted event ask of the events after it. */
    private record Demand(Step step, Kind kind) {}

    private enum Kind {
        NEGATIVE,
        NEGATIVE_ONCE,
        NEGATIVE_LATER,
        NEGATIVE_IF_PASSED,
        GREEDY,
        GREEDY_ONCE,
        OMITTED
    }

    public BruteForce(Spec spec, List<Event> input) {
        this.spec = spec;
        this.input = input;
        sequence(spec.steps(), 0, Link.NEXT, List.of(), List.of(), List.of(), this::finish);
    }

    private void sequence(
            List<Step> steps,
            int index,
            Link entry,
            List<Test> untils,
            List<Step> negativesAfter,
            List<Demand> demands,
            Consumer<List<Demand>> then) {
        if (index == steps.size()) {
            then.accept(demands);
            return;
        }
        Step step = steps.get(index);
        Consumer<List<Demand>> rest = later -> sequence(steps, index + 1, entry, untils, negativesAfter, later, then);
        if (step.negative()) {
            rest.accept(plus(demands, new Demand(step, Kind.NEGATIVE)));
            return;
        }
        List<Step> negatives = new ArrayList<>(
                steps.stream().skip(index + 1L).takeWhile(Step::negative).toList());
        if (index + 1 + negatives.size() == steps.size()) {
            negatives.addAll(negativesAfter);
        }
        Kind greed = negatives.stream().anyMatch(next -> next.link() == Link.NOT_NEXT) ? Kind.GREEDY_ONCE : Kind.GREEDY;
        Consumer<List<Demand>> leave = later ->
                rest.accept(step.greedy() && step.min() < step.max() ? plus(later, new Demand(step, greed)) : later);
        List<Demand> ofExtras = new ArrayList<>();
        for (int i = index - 1; i >= 0 && !step.isGroup(); i--) {
            if (steps.get(i).link() == Link.NOT_FOLLOWED_BY) {
                ofExtras.add(new Demand(steps.get(i), Kind.NEGATIVE_LATER));
            } else if (!steps.get(i).optional()) {
                break;
            }
        }
        List<Demand> ofFirst = new ArrayList<>(demands);
        if (step.optional()) {
            ofFirst.addAll(ofExtras);
        }
        repeat(step, 0, index == 0 ? entry : step.link(), untils, negatives, ofExtras, ofFirst, leave);
        if (step.optional()) {
            leave.accept(plus(demands, new Demand(step, Kind.OMITTED)));
        }
    }

    private void repeat(
            Step step,
            int done,
            Link link,
            List<Test> untils,
            List<Step> negatives,
            List<Demand> ofExtras,
            List<Demand> demands,
            Consumer<List<Demand>> leave) {
        Consumer<List<Demand>> afterOne = later -> {
            boolean enough = done + 1 >= step.min();
            if (enough) {
                leave.accept(later);
            }
            List<Demand> inside = new ArrayList<>(later);
            negatives.stream()
                    .filter(negative -> enough || negative.link() == Link.NOT_FOLLOWED_BY)
                    .forEach(negative -> inside.add(new Demand(
                            negative,
                            step.greedy() && negative.link() == Link.NOT_NEXT
                                    ? Kind.NEGATIVE_IF_PASSED
                                    : enough && step.max() != Step.MANY ? Kind.NEGATIVE_ONCE : Kind.NEGATIVE)));
            if (enough && step.max() != Step.MANY) {
                inside.addAll(ofExtras);
            }
            if (done + 1 < step.max()) {
                repeat(step, done + 1, step.inner(), untils, negatives, ofExtras, inside, leave);
            }
        };
        List<Test> stops = step.until() != null && (step.isGroup() || done > 0) ? plus(untils, step.until()) : untils;
        if (step.isGroup()) {
            sequence(step.group(), 0, link, stops, negatives, demands, afterOne);
            return;
        }
        for (Event event : input.subList(taken.isEmpty() ? 0 : last().index() + 1, input.size())) {
            if (fits(step, event) && reaches(step, event, link, stops, demands)) {
                // An event that a notFollowedBy forbids may still be the one that completes the match.
                boolean mustBeLast = !taken.isEmpty() && demands.stream().anyMatch(demand -> forbids(demand, event));
                int before = matches.size();
                taken.add(new Taken(step.name(), event));
                int length = taken.size();
                afterOne.accept(List.of());
                if (mustBeLast) {
                    matches.subList(before, matches.size()).removeIf(match -> match.size() > length);
                }
                taken.remove(length - 1);
            }
        }
    }

    private boolean fits(Step step, Event event) {
        return holds(step.test(), event) && (step.until() == null || !holds(step.until(), event));
    }

    private boolean reaches(Step step, Event event, Link link, List<Test> stops, List<Demand> demands) {
        List<Event> passed = taken.isEmpty() ? List.of() : input.subList(last().index() + 1, event.index());
        List<Event> seen = plus(passed, event);
        return (link != Link.NEXT || passed.isEmpty())
                && (link != Link.FOLLOWED_BY || passed.stream().noneMatch(other -> holds(step.test(), other)))
                && (taken.isEmpty()
                        || (inWindow(event) && (step.gap() == 0 || event.time() - last().time() < step.gap())))
                && seen.stream().noneMatch(other -> stops.stream().anyMatch(stop -> holds(stop, other)))
                && allow(demands, passed, seen);
    }

    private boolean allow(List<Demand> demands, List<Event> passed, List<Event> seen) {
        for (Demand demand : demands) {
            Step step = demand.step();
            boolean broken = switch (demand.kind()) {
                case OMITTED -> false;
                case NEGATIVE_IF_PASSED -> !passed.isEmpty() && holds(step.test(), passed.get(0));
                case NEGATIVE_LATER -> passed.stream().skip(1).anyMatch(event -> holds(step.test(), event));
                case GREEDY, GREEDY_ONCE ->
                    seen.stream()
                                    .limit(demand.kind() == Kind.GREEDY ? seen.size() : 1)
                                    .anyMatch(event -> holds(step.test(), event))
                            && (step.until() == null || !holds(step.until(), seen.get(0)));
                case NEGATIVE, NEGATIVE_ONCE ->
                    (step.link() == Link.NOT_NEXT ? seen : passed)
                            .stream()
                                    .limit(
                                            step.link() == Link.NOT_NEXT || demand.kind() == Kind.NEGATIVE_ONCE
                                                    ? 1
                                                    : seen.size())
                                    .anyMatch(event -> holds(step.test(), event));
            };
            if (broken) {
                return false;
            }
        }
        return true;
    }

    private boolean forbids(Demand demand, Event event) {
        return demand.step().link() == Link.NOT_FOLLOWED_BY
                && (demand.kind() == Kind.NEGATIVE
                        || (event.index() == last().index() + 1) == (demand.kind() == Kind.NEGATIVE_ONCE))
                && holds(demand.step().test(), event);
    }

    /** The last negative step decides what ends the match: the next event, or time, unless omitted steps follow it. */
    private void finish(List<Demand> demands) {
        if (taken.isEmpty()) {
            return;
        }
        Link ending = null;
        boolean omitted = false;
        List<Demand> binding = demands;
        for (int i = demands.size() - 1; i >= 0 && ending == null; i--) {
            binding = demands.subList(0, i + 1);
            Link link = demands.get(i).step().link();
            omitted |= demands.get(i).kind() == Kind.OMITTED;
            ending = link == Link.NOT_NEXT || (link == Link.NOT_FOLLOWED_BY && !omitted) ? link : null;
        }
        List<Event> watched = input.stream()
                .skip(last().index() + 1L)
                .filter(this::inWindow)
                .limit(ending == Link.NOT_NEXT ? 1 : input.size())
                .toList();
        if (ending == null) {
            matches.add(List.copyOf(taken));
        } else if ((ending == Link.NOT_FOLLOWED_BY || !watched.isEmpty()) && allow(binding, watched, watched)) {
            // The extra entry stands for the wait, so that this match does not count as complete at its last event.
            matches.add(plus(taken, null));
        }
    }

    private boolean inWindow(Event event) {
        return spec.window() == 0 || event.time() - taken.get(0).event().time() < spec.window();
    }

    private boolean holds(Test test, Event event) {
        return test.holds(
                event,
                taken.stream()
                        .filter(earlier -> earlier.step().equals(test.above()))
                        .map(Taken::event)
                        .toList());
    }

    private Event last() {
        return taken.get(taken.size() - 1).event();
    }

    private static <T> List<T> plus(List<T> list, T element) {
        List<T> longer = new ArrayList<>(list);
        longer.add(element);
        return longer;
    }

    /** All matches, with no skip strategy: each step's events, by their indexes. */
    List<Map<String, List<Integer>>> matches() {
        return matches.stream()
                .<Map<String, List<Integer>>>map(match -> match.stream()
                        .filter(Objects::nonNull)
                        .collect(Collectors.groupingBy(
                                Taken::step,
                                LinkedHashMap::new,
                                Collectors.mapping(one -> one.event().index(), Collectors.toList()))))
                .toList();
    }

    /**
     * Whether these are the right matches. A skip strategy goes through all matches by their start, and leaves open which of
     * those that start together comes first.
     */
    public boolean accepts(List<String> claimed) {
        List<String> unexplained = new ArrayList<>(claimed);
        List<Map<String, List<Integer>>> open = new ArrayList<>(matches());
        open.sort(Comparator.comparingInt(BruteForce::start).thenComparingInt(this::firstKept));
        while (!open.isEmpty()) {
            int start = start(open.get(0));
            Map<String, List<Integer>> next = open.stream()
                    .takeWhile(match -> start(match) == start)
                    .filter(match -> unexplained.contains(match.toString()))
                    .findFirst()
                    .orElse(null);
            if (next == null) {
                return false;
            }
            open.remove(next);
            unexplained.remove(next.toString());
            if (firstKept(next) > start) {
                open.removeIf(match -> start(match) < firstKept(next));
            }
        }
        return unexplained.isEmpty();
    }

    private static int start(Map<String, List<Integer>> match) {
        return match.values().iterator().next().get(0);
    }

    private int firstKept(Map<String, List<Integer>> match) {
        List<Integer> named = match.getOrDefault(spec.skipStep(), List.of(0));
        return switch (spec.skip()) {
            case NONE -> 0;
            case TO_NEXT -> start(match) + 1;
            case PAST_LAST ->
                match.values().stream()
                                .flatMap(List::stream)
                                .max(Integer::compare)
                                .orElseThrow()
                        + 1;
            case TO_FIRST -> named.get(0);
            case TO_LAST -> named.get(named.size() - 1);
        };
    }
}
