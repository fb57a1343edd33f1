package dev.headrace.datastream.spi.graph;

import java.util.List;
import java.util.StringJoiner;

/**
 * A chain: operators that run on one thread and pass records by calling each other. It is a tree, listed from its head
 * with every operator before its consumers.
 *
 * @param inputs the exchanges that lead to the head; none if it is a source
 * @param outputs the exchanges that leave the chain
 * @param signature equal for chains that run the same classes in the same places
 */
public record JobVertex(
        List<StreamNode> operators, List<StreamEdge> inputs, List<StreamEdge> outputs, String signature) {
    public StreamNode head() {
        return operators.get(0);
    }

    public int parallelism() {
        return head().parallelism();
    }

    public String name() {
        StringJoiner names = new StringJoiner(" -> ");
        for (StreamNode operator : operators) {
            names.add(operator.name());
        }
        return names.toString();
    }
}
