package dev.headrace.datastream.runtime.monitor;

import static java.util.Objects.requireNonNull;

import dev.headrace.datastream.spi.graph.JobGraph;
import dev.headrace.datastream.spi.graph.StreamEdge;
import dev.headrace.datastream.spi.graph.StreamNode;
import dev.headrace.datastream.spi.operator.Vitals;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** All tasks of a job at about one moment. */
public final class JobReading {
    private final JobGraph graph;
    private final List<TaskReading> tasks;
    private final Map<Integer, List<TaskReading>> tasksByOperator = new HashMap<>();

    /** {@code tasks} are in the order of their ids. */
    public JobReading(JobGraph graph, List<TaskReading> tasks) {
        this.graph = graph;
        this.tasks = tasks;
        for (TaskReading task : tasks) {
            for (StreamNode operator : task.chain().operators()) {
                tasksByOperator
                        .computeIfAbsent(operator.id(), absent -> new ArrayList<>())
                        .add(task);
            }
        }
    }

    JobGraph graph() {
        return graph;
    }

    List<StreamNode> operators() {
        return graph.streams().nodes();
    }

    List<TaskReading> tasks() {
        return tasks;
    }

    /** The same task as in another reading. */
    TaskReading same(TaskReading task) {
        return tasks.get(task.subtask().id());
    }

    /** By subtask. */
    List<TaskReading> tasksOf(StreamNode operator) {
        return requireNonNull(tasksByOperator.get(operator.id()));
    }

    /** By subtask. */
    List<Vitals> vitalsOf(StreamNode operator) {
        return tasksOf(operator).stream().map(task -> task.of(operator)).toList();
    }

    boolean isSource(StreamNode operator) {
        return graph.streams().inputsOf(operator).isEmpty();
    }

    long watermarkOf(StreamNode operator, TaskReading task) {
        Vitals vitals = task.of(operator);
        if (vitals.makesTime) {
            return vitals.watermark;
        }
        List<StreamEdge> inputs = graph.streams().inputsOf(operator);
        return inputs.size() == 1 && graph.isChained(inputs.get(0))
                ? watermarkOf(inputs.get(0).producer(), task)
                : task.watermark();
    }
}
