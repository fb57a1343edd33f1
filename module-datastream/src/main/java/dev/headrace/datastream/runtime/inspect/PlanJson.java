package dev.headrace.datastream.runtime.inspect;

import dev.headrace.datastream.spi.graph.StreamEdge;
import dev.headrace.datastream.spi.graph.StreamGraph;
import dev.headrace.datastream.spi.graph.StreamNode;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A job's operators as JSON, under the keys that Flink uses. */
public final class PlanJson {
    private static final Pattern SPECIAL = Pattern.compile("[\"\\\\\\p{Cntrl}]");

    private PlanJson() {}

    public static String of(StreamGraph graph) {
        return graph.nodes().stream()
                .map(node -> node(graph, node))
                .collect(Collectors.joining(",\n", "{\"nodes\": [\n", "\n]}"));
    }

    private static String node(StreamGraph graph, StreamNode node) {
        List<StreamEdge> inputs = graph.inputsOf(node);
        String name = SPECIAL.matcher(node.name())
                .replaceAll(found -> "\\\\u%04x".formatted((int) found.group().charAt(0)));
        String role = inputs.isEmpty() ? "Data Source" : graph.outputsOf(node).isEmpty() ? "Data Sink" : "Operator";
        String predecessors = inputs.stream()
                .map(edge -> "{\"id\": %s, \"ship_strategy\": \"%s\", \"side\": \"%s\"}"
                        .formatted(edge.producer().id() + 1, edge.partitioning(), edge.second() ? "second" : "first"))
                .collect(Collectors.joining(", ", ", \"predecessors\": [", "]"));
        return "  {\"id\": %s, \"type\": \"%s\", \"pact\": \"%s\", \"contents\": \"%2$s\", \"parallelism\": %s%s}"
                .formatted(node.id() + 1, name, role, node.parallelism(), inputs.isEmpty() ? "" : predecessors);
    }
}
