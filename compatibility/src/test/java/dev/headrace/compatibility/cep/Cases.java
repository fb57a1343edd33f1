package dev.headrace.compatibility.cep;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Seeded random patterns and inputs, as plain data that Flink, Headrace and the brute-force matcher all read. */
public final class Cases {
    public static final int INPUTS = 5;
    private static final int SYMBOLS = 6;

    private Cases() {}

    public enum Link {
        NEXT,
        FOLLOWED_BY,
        FOLLOWED_BY_ANY,
        NOT_NEXT,
        NOT_FOLLOWED_BY
    }

    public enum Skip {
        NONE,
        TO_NEXT,
        PAST_LAST,
        TO_FIRST,
        TO_LAST
    }

    public record Event(int input, int index, long time, int symbol) {}

    /** Accepts some symbols; with {@code above}, only those not below that step's last one. */
    public record Test(int symbols, String above) implements Serializable {
        public boolean holds(Event event, Iterable<Event> ofStepAbove) {
            int floor = 0;
            for (Event earlier : ofStepAbove) {
                floor = earlier.symbol();
            }
            return (symbols >> event.symbol() & 1) == 1 && event.symbol() >= floor;
        }

        @Override
        public String toString() {
            return IntStream.range(0, SYMBOLS)
                    .filter(symbol -> (symbols >> symbol & 1) == 1)
                    .mapToObj(String::valueOf)
                    .collect(Collectors.joining("", "[", above == null ? "]" : ">=" + above + "]"));
        }
    }

    /** A plain step has a test, and a group has steps. A {@code gap} of 0 is none. */
    public record Step(
            String name,
            Link link,
            Test test,
            List<Step> group,
            int min,
            int max,
            Link inner,
            boolean optional,
            boolean greedy,
            Test until,
            int gap) {
        public static final int MANY = Integer.MAX_VALUE;

        public boolean negative() {
            return link == Link.NOT_NEXT || link == Link.NOT_FOLLOWED_BY;
        }

        public boolean repeats() {
            return max > 1;
        }

        boolean hasGap() {
            return gap > 0 || group.stream().anyMatch(Step::hasGap);
        }

        public boolean isGroup() {
            return !group.isEmpty();
        }

        boolean mayBeEmpty() {
            return optional || negative() || (isGroup() && group.stream().allMatch(Step::mayBeEmpty));
        }

        @Override
        public String toString() {
            return link + " " + (isGroup() ? group : name + test)
                    + (repeats() ? "{" + min + "," + (max == MANY ? "" : max) + " " + inner + "}" : "")
                    + (optional ? " optional" : "") + (greedy ? " greedy" : "")
                    + (until == null ? "" : " until" + until) + (gap == 0 ? "" : " gap " + gap);
        }
    }

    /** A {@code window} of 0 is none. */
    public record Spec(List<Step> steps, int window, Skip skip, String skipStep) {
        public boolean hasGap() {
            return steps.stream().anyMatch(Step::hasGap);
        }

        @Override
        public String toString() {
            return steps + " within " + window + " " + skip + " " + skipStep;
        }
    }

    public static List<Event> input(int number) {
        Random random = new Random(1000 + number);
        List<Event> events = new ArrayList<>();
        long time = 1;
        while (events.size() < 13) {
            time += random.nextInt(4);
            events.add(new Event(number, events.size(), time, random.nextInt(SYMBOLS)));
        }
        return events;
    }

    /**
     * At least this many of every kind, then a third as many without groups, in which negative steps, greed and skip
     * strategies often meet. One with a skip strategy comes directly after its twin without.
     */
    public static List<Spec> patterns(int count) {
        List<Spec> specs = patterns(count, false);
        specs.addAll(patterns(count / 3, true));
        return specs;
    }

    private static List<Spec> patterns(int count, boolean dense) {
        Random random = new Random(dense ? 9 : 8);
        List<Spec> specs = new ArrayList<>();
        while (specs.size() < count) {
            Spec spec = new Maker(random, dense).pattern();
            if (spec.skip() != Skip.NONE) {
                specs.add(new Spec(spec.steps(), spec.window(), Skip.NONE, ""));
            }
            specs.add(spec);
        }
        return specs;
    }

    /** It leaves out what Flink refuses, such as an optional step after a greedy one. */
    private static final class Maker {
        private final Random random;
        private final boolean dense;
        private final List<String> names = new ArrayList<>();

        Maker(Random random, boolean dense) {
            this.dense = dense;
            this.random = random;
        }

        Spec pattern() {
            List<Step> steps = steps((dense ? 2 : 1) + random.nextInt(4), 0);
            boolean needsWindow =
                    steps.stream().anyMatch(step -> step.isGroup() || step.link() == Link.NOT_FOLLOWED_BY);
            int window = needsWindow || !oneIn(4) ? 5 + random.nextInt(14) : 0;
            Skip skip = oneIn(dense ? 2 : 3) ? List.of(Skip.values()).get(1 + random.nextInt(4)) : Skip.NONE;
            // Flink cannot skip to a step inside a group.
            List<String> outer = steps.stream()
                    .filter(step -> !step.isGroup())
                    .map(Step::name)
                    .toList();
            return outer.isEmpty()
                    ? new Spec(steps, window, skip == Skip.NONE ? skip : Skip.PAST_LAST, "")
                    : new Spec(steps, window, skip, outer.get(random.nextInt(outer.size())));
        }

        private List<Step> steps(int count, int depth) {
            List<Step> steps = new ArrayList<>();
            while (steps.size() < count) {
                boolean first = steps.isEmpty();
                if (!first && !steps.get(steps.size() - 1).mayBeEmpty() && oneIn(dense ? 3 : 5)) {
                    Link link = oneIn(3) ? Link.NOT_NEXT : Link.NOT_FOLLOWED_BY;
                    steps.add(new Step(
                            name(),
                            link,
                            new Test(symbols(dense ? 2 : 1), null),
                            List.of(),
                            1,
                            1,
                            Link.FOLLOWED_BY,
                            false,
                            false,
                            null,
                            0));
                } else {
                    steps.add(step(first, !first && steps.get(steps.size() - 1).greedy(), depth));
                }
            }
            return steps;
        }

        private Step step(boolean first, boolean afterGreedy, int depth) {
            List<Step> group = !dense && depth < 2 && oneIn(7) ? steps(2, depth + 1) : List.of();
            String name = group.isEmpty() ? name() : "";
            String above = group.isEmpty() && oneIn(8) ? names.get(random.nextInt(names.size())) : null;
            boolean hollow = !group.isEmpty() && group.stream().allMatch(Step::mayBeEmpty);
            boolean repeats = !hollow && random.nextInt(5) < (group.isEmpty() ? 2 : 3) - depth / 2;
            int min = repeats ? 1 + random.nextInt(2) : 1;
            int max = !repeats ? 1 : oneIn(2) ? Step.MANY : Math.max(2, min + random.nextInt(3));
            Link inner = repeats ? link() : Link.FOLLOWED_BY;
            return new Step(
                    name,
                    first ? Link.NEXT : link(),
                    group.isEmpty() ? new Test(symbols(2 + random.nextInt(3)), above) : null,
                    group,
                    min,
                    max,
                    inner,
                    !hollow && !afterGreedy && oneIn(dense ? 4 : 6),
                    repeats && group.isEmpty() && inner != Link.FOLLOWED_BY_ANY && oneIn(dense ? 2 : 4),
                    max == Step.MANY && oneIn(4) ? new Test(symbols(1), null) : null,
                    !dense && !first && group.isEmpty() && oneIn(20) ? 2 + random.nextInt(4) : 0);
        }

        private String name() {
            names.add(String.valueOf((char) ('a' + names.size())));
            return names.get(names.size() - 1);
        }

        private Link link() {
            return oneIn(2) ? Link.FOLLOWED_BY : oneIn(2) ? Link.NEXT : Link.FOLLOWED_BY_ANY;
        }

        private int symbols(int draws) {
            return random.ints(draws, 0, SYMBOLS).map(symbol -> 1 << symbol).reduce(0, (a, b) -> a | b);
        }

        private boolean oneIn(int odds) {
            return random.nextInt(odds) == 0;
        }
    }
}
