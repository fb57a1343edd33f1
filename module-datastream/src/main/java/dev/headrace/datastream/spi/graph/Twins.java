package dev.headrace.datastream.spi.graph;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * What tells an operator that has no uid from those with the same {@linkplain OperatorOutline#label label}, which a restore
 * may pair by their order alone.
 *
 * @param code of its own functions, against those of the twins that read the same sources
 * @param lineage of those and everything upstream, against that of all twins
 */
public record Twins(Sign code, Sign lineage) implements Serializable {
    /** A {@linkplain Fingerprints fingerprint}, and those of the twins. */
    public record Sign(long own, List<Long> others) implements Serializable {
        public boolean singlesOut() {
            return !others.isEmpty() && !others.contains(own);
        }

        /** Whether state that was stored under this fingerprint is a twin's. */
        public boolean disowns(long stored) {
            return stored != own && others.contains(stored);
        }
    }

    /** For each operator, in the graph's order. */
    static List<Twins> allOf(StreamGraph graph) {
        List<OperatorOutline> outlines = OperatorOutline.allOf(graph);
        Map<String, List<StreamNode>> byLabel = graph.nodes().stream()
                .collect(Collectors.groupingBy(node -> outlines.get(node.id()).label()));
        long[] code = new long[outlines.size()];
        long[] lineage = new long[outlines.size()];
        List<List<Integer>> sources = new ArrayList<>();
        for (StreamNode node : graph.nodes()) {
            long sum = Fingerprints.of(node.operator().newCopy());
            code[node.id()] = sum;
            for (StreamEdge edge : graph.inputsOf(node)) {
                sum = 31 * sum + lineage[edge.producer().id()];
                sum = 31 * sum + (edge.side() == null ? 0 : edge.side().getId().hashCode());
            }
            lineage[node.id()] = sum;
            sources.add(graph.sourcesOf(node).stream().map(StreamNode::id).toList());
        }
        List<Twins> all = new ArrayList<>();
        for (StreamNode node : graph.nodes()) {
            List<Long> codes = new ArrayList<>();
            List<Long> lineages = new ArrayList<>();
            for (StreamNode twin : byLabel.getOrDefault(outlines.get(node.id()).label(), List.of())) {
                if (twin.id() != node.id() && node.uid() == null) {
                    lineages.add(lineage[twin.id()]);
                    if (sources.get(twin.id()).equals(sources.get(node.id()))) {
                        codes.add(code[twin.id()]);
                    }
                }
            }
            all.add(new Twins(new Sign(code[node.id()], codes), new Sign(lineage[node.id()], lineages)));
        }
        return all;
    }
}
