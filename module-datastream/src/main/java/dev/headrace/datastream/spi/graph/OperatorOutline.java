package dev.headrace.datastream.spi.graph;

import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What an operator is recognised by in another run. It has nothing that changes when the job is merely compiled anew or
 * Headrace is upgraded: no name of a lambda, of an anonymous class or of a class of the runtime.
 *
 * @param classes the user's named classes: functions, source or sink
 * @param interfaces what those and the nameless ones extend or implement of the API
 * @param types the classes of the records that come in and go out
 */
public record OperatorOutline(
        @Nullable String uid, String name, String classes, String interfaces, String types, List<Input> inputs) {
    private static final String API = "dev.headrace.datastream.";
    private static final String RUNTIME = API + "runtime.";

    /** {@code producer} is a position in the graph. */
    public record Input(int producer, @Nullable String side, boolean second) {}

    public static List<OperatorOutline> allOf(StreamGraph graph) {
        return graph.nodes().stream().map(node -> of(node, graph)).toList();
    }

    private static OperatorOutline of(StreamNode node, StreamGraph graph) {
        List<Object> code = new ArrayList<>();
        node.plan().addIdentity(code);
        Set<String> classes = new TreeSet<>();
        Set<String> interfaces = new TreeSet<>();
        for (Object part : code) {
            Class<?> type = part.getClass();
            // Stored outlines have nothing of the socket source, which is such a record.
            if (type.isRecord() && type.getName().startsWith(RUNTIME)) {
                continue;
            }
            if (type.getCanonicalName() != null && !type.isSynthetic() && !isInternal(type)) {
                classes.add(type.getCanonicalName());
            }
            collectApi(type, interfaces);
        }
        List<Input> inputs = graph.inputsOf(node).stream()
                .map(edge -> new Input(
                        edge.producer().id(),
                        edge.side() == null ? null : edge.side().getId(),
                        edge.second()))
                .toList();
        return new OperatorOutline(
                node.uid(),
                node.name(),
                String.join(", ", classes),
                String.join(", ", interfaces),
                typesOf(graph.inputsOf(node)) + " > " + typesOf(graph.outputsOf(node)),
                inputs);
    }

    /** The nearest types of the API above a class. */
    private static void collectApi(@Nullable Class<?> type, Set<String> names) {
        if (type == null) {
            return;
        }
        if (type.getName().startsWith(API) && Modifier.isAbstract(type.getModifiers()) && !isInternal(type)) {
            names.add(type.getSimpleName());
            return;
        }
        collectApi(type.getSuperclass(), names);
        for (Class<?> implemented : type.getInterfaces()) {
            collectApi(implemented, names);
        }
    }

    private static boolean isInternal(Class<?> type) {
        return type.getName().startsWith(RUNTIME)
                || type.getName().startsWith(API + "spi.")
                || (type.getName().startsWith("dev.headrace.")
                        && type.getEnclosingClass() == null
                        && !Modifier.isPublic(type.getModifiers()));
    }

    private static String typesOf(List<StreamEdge> edges) {
        return edges.stream()
                .map(edge -> edge.type().getTypeClass().getSimpleName())
                .distinct()
                .sorted()
                .collect(Collectors.joining(", "));
    }

    /** What twins have in common. Flink's savepoints depend on this form. */
    public String label() {
        return name + " (" + classes + "; " + interfaces + ")";
    }

    /** For messages. */
    @Override
    public String toString() {
        String detail = uid != null ? "uid \"" + uid + "\"" : classes;
        return "\"" + name + "\"" + (detail.isEmpty() ? "" : " (" + detail + ")");
    }
}
