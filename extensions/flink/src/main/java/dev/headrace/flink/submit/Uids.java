package dev.headrace.flink.submit;

import dev.headrace.datastream.spi.graph.OperatorOutline;
import dev.headrace.datastream.spi.graph.StreamGraph;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * The uids under which Flink stores the operators' state. One that is not given is made of the operator's name and
 * classes, and its place among its twins. It holds their number, so that Flink refuses a restore rather than give one
 * twin's state to another. Savepoints depend on this form.
 */
final class Uids {
    private Uids() {}

    static List<String> of(StreamGraph graph) {
        List<OperatorOutline> outlines = OperatorOutline.allOf(graph);
        Map<String, Long> twins = outlines.stream()
                .filter(outline -> outline.uid() == null)
                .collect(Collectors.groupingBy(OperatorOutline::label, Collectors.counting()));
        Map<String, Integer> seen = new HashMap<>();
        List<String> uids = new ArrayList<>();
        for (OperatorOutline outline : outlines) {
            String label = outline.label();
            uids.add(
                    outline.uid() != null
                            ? outline.uid()
                            : label + " " + seen.merge(label, 1, Integer::sum) + "/" + twins.get(label));
        }
        return uids;
    }
}
