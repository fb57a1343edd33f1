package dev.headrace.datastream.runtime.graph;

import static java.util.Objects.requireNonNull;

import dev.headrace.datastream.spi.graph.JobGraph;
import dev.headrace.datastream.spi.graph.JobVertex;
import dev.headrace.datastream.spi.graph.StreamEdge;
import dev.headrace.datastream.spi.graph.StreamNode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A job as parallel subtasks, and the channels between them. */
public final class ExecutionGraph {
    private final List<Subtask> subtasks = new ArrayList<>();

    public ExecutionGraph(JobGraph job) {
        Map<Integer, List<Subtask>> subtasksByOperator = new HashMap<>();
        for (JobVertex vertex : job.vertices()) {
            List<Subtask> parallel = new ArrayList<>();
            for (int index = 0; index < vertex.parallelism(); index++) {
                parallel.add(new Subtask(subtasks.size() + index, vertex, index));
            }
            subtasks.addAll(parallel);
            for (StreamNode operator : vertex.operators()) {
                subtasksByOperator.put(operator.id(), parallel);
            }
            for (StreamEdge edge : vertex.inputs()) {
                connect(
                        edge,
                        requireNonNull(subtasksByOperator.get(edge.producer().id())),
                        parallel);
            }
        }
    }

    private static void connect(StreamEdge edge, List<Subtask> producers, List<Subtask> consumers) {
        for (Subtask producer : producers) {
            List<Channel> channels = new ArrayList<>();
            for (Subtask consumer : edge.partitioning().isPointwise()
                    ? share(producer.index, producers.size(), consumers)
                    : consumers) {
                channels.add(new Channel(consumer, consumer.inputs.size()));
                consumer.inputs.add(edge);
            }
            producer.channelsByEdge.put(edge.id(), channels);
        }
    }

    /** The consumers of one producer: a contiguous run of them, or one that it shares with its neighbours. */
    private static List<Subtask> share(int producer, int producers, List<Subtask> consumers) {
        int count = consumers.size();
        if (producers >= count) {
            return List.of(consumers.get(((producer + 1) * count - 1) / producers));
        }
        return consumers.subList(
                (producer * count + producers - 1) / producers, ((producer + 1) * count + producers - 1) / producers);
    }

    public List<Subtask> subtasks() {
        return Collections.unmodifiableList(subtasks);
    }

    /** Leads to input channel number {@code index} of the consumer. */
    public record Channel(Subtask consumer, int index) {}

    /** One parallel instance of a chain. Its id is its position in the graph. */
    public static final class Subtask {
        private final int id;
        private final JobVertex vertex;
        private final int index;
        private final List<StreamEdge> inputs = new ArrayList<>();
        private final Map<Integer, List<Channel>> channelsByEdge = new HashMap<>();

        private Subtask(int id, JobVertex vertex, int index) {
            this.id = id;
            this.vertex = vertex;
            this.index = index;
        }

        public int id() {
            return id;
        }

        public JobVertex vertex() {
            return vertex;
        }

        public int index() {
            return index;
        }

        /** For each input channel, the edge that it belongs to. */
        public List<StreamEdge> inputChannels() {
            return Collections.unmodifiableList(inputs);
        }

        public List<Channel> outputChannels(StreamEdge edge) {
            return requireNonNull(channelsByEdge.get(edge.id()));
        }
    }
}
