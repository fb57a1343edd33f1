package dev.headrace.datastream.runtime.storage;

import dev.headrace.datastream.connector.DeadLetter;
import dev.headrace.datastream.spi.graph.OperatorOutline;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the operators of a checkpoint in a job that may have been edited. A uid decides. Without one, two operators are
 * paired when a trait singles out each in its own job; what no trait singles out stays unpaired.
 */
final class OperatorMatching {
    static final int NONE = -1;

    private final Side stored;
    private final Side current;

    OperatorMatching(List<OperatorOutline> storedOutlines, List<OperatorOutline> currentOutlines) {
        stored = new Side(storedOutlines, true);
        current = new Side(currentOutlines, false);
        pairBy((side, node) -> side.outlines.get(node).uid());
        for (int node : stored.open()) {
            stored.closed.set(node, storedOutlines.get(node).uid() != null);
        }
        if (isUnedited()) {
            stored.open().forEach(node -> pair(node, node));
        }
        List<Trait> traits = List.of(
                Side::label,
                (side, node) ->
                        List.of(side.label(node), side.outlines.get(node).types()),
                (side, node) -> List.of(side.label(node), side.paired(node, true)),
                (side, node) -> List.of(side.label(node), side.paired(node, false)),
                this::placeAmongTwins,
                this::classOfRenamedOperator,
                this::nameOfRenamedClass);
        // Each pair tells more about its neighbours, so the surer traits get another turn.
        for (int next = 0; next < traits.size() && !stored.open().isEmpty(); ) {
            next = pairBy(traits.get(next)) ? 0 : next + 1;
        }
    }

    /** The position in the checkpoint of the job's operator, or {@link #NONE}. */
    int storedOf(int node) {
        return current.partner[node];
    }

    int currentOf(int storedNode) {
        return stored.partner[storedNode];
    }

    /** The job's unpaired operators that a stored one cannot be told from. */
    List<Integer> candidatesFor(int storedNode) {
        return stored.closed.get(storedNode) ? List.of() : current.openWith(stored.label(storedNode));
    }

    /** Whether the job is as it was, but for new uids and the code under old ones. Then even twins are told apart, by their order. */
    private boolean isUnedited() {
        return stored.outlines.size() == current.outlines.size()
                && IntStream.range(0, stored.outlines.size()).allMatch(node -> {
                    OperatorOutline then = stored.outlines.get(node);
                    OperatorOutline now = current.outlines.get(node);
                    boolean same = current.partner[node] == NONE
                            ? stored.label(node).equals(current.label(node))
                            : current.partner[node] == node;
                    return same
                            && then.types().equals(now.types())
                            && then.inputs().equals(now.inputs());
                });
    }

    /** Twins in a row keep their order, unless there are more or fewer of them. */
    private @Nullable Object placeAmongTwins(Side side, int node) {
        Object label = side.label(node);
        if (stored.openWith(label).size() != current.openWith(label).size()) {
            return null;
        }
        long twinsUpstream = side.openWith(label).stream()
                .filter(side.upstream.get(node)::get)
                .count();
        return List.of(label, twinsUpstream, side.pairedSources(node));
    }

    private @Nullable Object classOfRenamedOperator(Side side, int node) {
        String classes = side.outlines.get(node).classes();
        return classes.isEmpty() || hasLookAlike(side, node) ? null : List.of(classes, side.pairedSources(node));
    }

    private @Nullable Object nameOfRenamedClass(Side side, int node) {
        OperatorOutline outline = side.outlines.get(node);
        return hasLookAlike(side, node)
                ? null
                : List.of(outline.name(), outline.interfaces(), side.pairedSources(node));
    }

    private boolean hasLookAlike(Side side, int node) {
        return !(side.isStored ? current : stored).openWith(side.label(node)).isEmpty();
    }

    private boolean pairBy(Trait trait) {
        Map<Object, Integer> then = stored.singledOutBy(trait);
        Map<Object, Integer> now = current.singledOutBy(trait);
        then.keySet().retainAll(now.keySet());
        then.forEach((value, node) -> pair(node, now.getOrDefault(value, NONE)));
        return !then.isEmpty();
    }

    private void pair(int storedNode, int node) {
        stored.partner[storedNode] = node;
        current.partner[node] = storedNode;
    }

    private interface Trait {
        /** Null if the operator has no such trait. */
        @Nullable
        Object of(Side side, int node);
    }

    private static final class Side {
        final List<OperatorOutline> outlines;
        final boolean isStored;
        final int[] partner;
        final List<BitSet> upstream = new ArrayList<>();
        /** Those that only their uid could have paired. */
        final BitSet closed = new BitSet();
        /** A sink for dead letters is often of the same class as the one that rejects them, and is never its twin. */
        final BitSet behindDeadLetters = new BitSet();

        Side(List<OperatorOutline> outlines, boolean isStored) {
            this.outlines = outlines;
            this.isStored = isStored;
            partner = new int[outlines.size()];
            Arrays.fill(partner, NONE);
            for (OperatorOutline outline : outlines) {
                BitSet above = new BitSet();
                for (OperatorOutline.Input input : outline.inputs()) {
                    above.set(input.producer());
                    above.or(upstream.get(input.producer()));
                    if (DeadLetter.TAG.getId().equals(input.side()) || behindDeadLetters.get(input.producer())) {
                        behindDeadLetters.set(upstream.size());
                    }
                }
                upstream.add(above);
            }
        }

        Object label(int node) {
            return List.of(outlines.get(node).label(), behindDeadLetters.get(node));
        }

        List<Integer> open() {
            return IntStream.range(0, partner.length)
                    .filter(node -> partner[node] == NONE && !closed.get(node))
                    .boxed()
                    .toList();
        }

        List<Integer> openWith(Object label) {
            return open().stream().filter(node -> label(node).equals(label)).toList();
        }

        /** The paired operators up or down the stream, as positions in the checkpoint. */
        BitSet paired(int node, boolean above) {
            BitSet found = new BitSet();
            for (int other = 0; other < partner.length; other++) {
                boolean related = above
                        ? upstream.get(node).get(other)
                        : upstream.get(other).get(node);
                if (related && partner[other] != NONE) {
                    found.set(isStored ? other : partner[other]);
                }
            }
            return found;
        }

        BitSet pairedSources(int node) {
            BitSet found = new BitSet();
            upstream.get(node).stream()
                    .filter(other -> partner[other] != NONE
                            && outlines.get(other).inputs().isEmpty())
                    .forEach(other -> found.set(isStored ? other : partner[other]));
            return found;
        }

        Map<Object, Integer> singledOutBy(Trait trait) {
            Map<Object, Integer> nodes = new HashMap<>();
            for (int node : open()) {
                Object value = trait.of(this, node);
                if (value != null) {
                    nodes.merge(value, node, (first, second) -> NONE);
                }
            }
            nodes.values().removeIf(node -> node == NONE);
            return nodes;
        }
    }
}
