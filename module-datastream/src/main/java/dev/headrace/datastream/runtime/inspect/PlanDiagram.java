package dev.headrace.datastream.runtime.inspect;

import dev.headrace.datastream.spi.graph.JobGraph;
import dev.headrace.datastream.spi.graph.JobVertex;
import dev.headrace.datastream.spi.graph.StreamEdge;
import dev.headrace.datastream.spi.graph.StreamNode;
import java.util.regex.Pattern;

/** A job's plan as a Mermaid flow chart: a box for each chain, and a thick arrow for each exchange. */
public final class PlanDiagram {
    private static final Pattern MARKUP = Pattern.compile("[^\\p{L}\\p{N} ,.-]");

    private PlanDiagram() {}

    public static String of(JobGraph job) {
        StringBuilder chart = new StringBuilder("flowchart TD\n");
        for (int chain = 0; chain < job.vertices().size(); chain++) {
            JobVertex vertex = job.vertices().get(chain);
            chart.append(
                    "  subgraph chain%s[\"Chain %1$s, parallelism %s\"]\n".formatted(chain + 1, vertex.parallelism()));
            for (StreamNode node : vertex.operators()) {
                chart.append("    n%s[%s]\n".formatted(node.id() + 1, label(node.name())));
            }
            chart.append("  end\n");
        }
        for (StreamNode node : job.streams().nodes()) {
            job.streams().inputsOf(node).forEach(edge -> chart.append(arrow(job, edge)));
        }
        return chart.toString();
    }

    private static String arrow(JobGraph job, StreamEdge edge) {
        SerializerNotes notes =
                SerializerNotes.of(edge.type(), job.streams().config().getSerializerConfig());
        String text = (edge.side() == null ? "" : edge.side().getId() + ", ")
                + (job.isChained(edge) ? "" : PlanText.wayOf(job, edge) + ", ")
                + edge.type()
                + (notes.fallbacks().isEmpty() ? "" : ", slow");
        return "  n%s %s|%s| n%s\n"
                .formatted(
                        edge.producer().id() + 1,
                        job.isChained(edge) ? "-->" : "==>",
                        label(text),
                        edge.consumer().id() + 1);
    }

    /** Whatever could be Mermaid, Markdown or HTML becomes an entity code. */
    private static String label(String text) {
        return '"'
                + MARKUP.matcher(text).replaceAll(found -> "#" + found.group().codePointAt(0) + ";")
                + '"';
    }
}
