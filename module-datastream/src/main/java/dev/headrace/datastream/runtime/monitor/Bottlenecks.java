package dev.headrace.datastream.runtime.monitor;

import dev.headrace.datastream.job.Finding;
import dev.headrace.datastream.spi.graph.JobVertex;
import dev.headrace.datastream.spi.graph.StreamEdge;
import dev.headrace.datastream.spi.graph.StreamNode;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;

/** Finds the operators that set a job's pace: those of chains that hardly wait, and feed no other such chain. */
record Bottlenecks(JobReading before, JobReading after, List<StackSamples> stacksByTask) {
    private static final double SATURATED = 0.8;

    List<Finding> find() {
        List<Finding> found = new ArrayList<>();
        BitSet feedsBottleneck = new BitSet();
        List<JobVertex> chains = after.graph().vertices();
        for (int i = chains.size() - 1; i >= 0; i--) {
            JobVertex chain = chains.get(i);
            boolean held = chain.operators().stream().anyMatch(operator -> feedsBottleneck.get(operator.id()));
            TaskReading busiest = after.tasksOf(chain.head()).stream()
                    .max(Comparator.comparingDouble(this::busy))
                    .orElseThrow();
            if (!held && busy(busiest) >= SATURATED) {
                found.add(describe(busiest));
                held = true;
            }
            if (held) {
                chain.inputs()
                        .forEach(edge -> feedsBottleneck.set(edge.producer().id()));
            }
        }
        return found;
    }

    private double busy(TaskReading task) {
        TaskReading earlier = before.same(task);
        return task.running() && !earlier.operators().isEmpty() ? task.busySince(earlier) : 0;
    }

    private Finding describe(TaskReading task) {
        int index = task.subtask().index();
        for (StreamNode operator : task.chain().operators()) {
            if (task.of(operator).opening) {
                return new Finding(
                        Finding.Kind.BOTTLENECK,
                        operator.id(),
                        index,
                        Words.name(operator, index) + " has not finished opening, and its chain waits for that.",
                        "See what it loads or connects to when it starts.");
            }
        }
        StackSamples stacks = stacksByTask.get(task.subtask().id());
        int place = stacks.busiest().orElse(0);
        StreamNode operator = task.chain().operators().get(place);
        String cause = "%s is the bottleneck: its thread is busy %s of the time%s."
                .formatted(
                        Words.name(operator, index),
                        Words.percent(busy(task)),
                        stacks.callIn(place)
                                .map(call -> ", most often in " + call)
                                .orElse(""));
        return new Finding(Finding.Kind.BOTTLENECK, operator.id(), index, cause, cure(operator, task));
    }

    private String cure(StreamNode operator, TaskReading task) {
        double mean = after.tasksOf(operator).stream()
                .mapToDouble(this::busy)
                .average()
                .orElseThrow();
        boolean uneven = mean < 0.6 * busy(task);
        if (after.isSource(operator)) {
            return uneven
                    ? "Its other subtasks have less to do: give it more splits, of like size."
                    : "The rest of the job keeps up with it. To read faster, give it more splits and a higher parallelism.";
        }
        if (uneven) {
            return task.chain().inputs().stream().anyMatch(StreamEdge::isKeyed)
                    ? "Its other subtasks have less to do, so a few keys have most of the work. Use a finer key, or aggregate in two steps."
                    : "Its other subtasks have less to do. Put rebalance() before it.";
        }
        return after.graph().streams().outputsOf(operator).isEmpty()
                ? "Raise its parallelism, or speed up whatever takes its records."
                : "Raise its parallelism, or make it cheaper. If it waits for a service, use AsyncDataStream, with enough capacity.";
    }
}
