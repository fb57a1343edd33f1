package dev.headrace.memory.model;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** How a TaskManager divides Flink's memory. The task heap takes what is left, or, if that is set, the network. */
final class TaskManagerModel extends ProcessModel<TaskManagerMemory> {
    static final String FRAMEWORK_HEAP = "framework.heap.size";
    static final String FRAMEWORK_OFF_HEAP = "framework.off-heap.size";
    static final String TASK_HEAP = "task.heap.size";
    static final String TASK_OFF_HEAP = "task.off-heap.size";
    static final String NETWORK = "network";
    static final String MANAGED = "managed.size";

    private static final String MANAGED_FRACTION = "managed.fraction";

    TaskManagerModel() {
        super(
                TaskManagerMemory.PREFIX,
                List.of(TASK_HEAP, MANAGED),
                Set.of(
                        FRAMEWORK_HEAP,
                        FRAMEWORK_OFF_HEAP,
                        TASK_OFF_HEAP,
                        MANAGED_FRACTION,
                        NETWORK + ".min",
                        NETWORK + ".max",
                        NETWORK + ".fraction"),
                Set.of(
                        "segment-size",
                        "min-segment-size",
                        "starting-segment-size",
                        "managed.consumer-weights",
                        "framework.off-heap.batch-shuffle.size"));
    }

    @Override
    TaskManagerMemory divide(MemorySettings settings, @Nullable Sum total) throws Conflict {
        BoundedFraction networkShare =
                BoundedFraction.of(settings, NETWORK, 64 * MemorySettings.MEBIBYTE, Long.MAX_VALUE);
        Sum sum = total != null ? total : new Sum(settings, FLINK);
        long flink = Math.max(0, sum.rest());
        BoundedFraction managedShare =
                new BoundedFraction(MANAGED, settings.fraction(MANAGED_FRACTION, 0.4f), 0, Long.MAX_VALUE);

        long frameworkHeap = sum.add("framework heap", settings.size(FRAMEWORK_HEAP, DEFAULT_PART));
        long frameworkOffHeap = sum.add("framework off-heap", settings.size(FRAMEWORK_OFF_HEAP, DEFAULT_PART));
        long taskOffHeap = sum.add("task off-heap", settings.size(TASK_OFF_HEAP, 0));
        long managed = sum.add("managed", settings.size(MANAGED, managedShare.ofTotal(flink)));
        long taskHeap;
        long network;
        if (settings.has(TASK_HEAP)) {
            taskHeap = sum.add("task heap", settings.size(TASK_HEAP, 0));
            network = total != null
                    ? total.requireRestFor(networkShare)
                    : networkShare.beside(frameworkHeap + frameworkOffHeap + taskOffHeap + managed + taskHeap);
        } else {
            network = sum.add("network", networkShare.ofTotal(flink));
            taskHeap = sum.requireRest();
        }
        return new TaskManagerMemory(frameworkHeap, frameworkOffHeap, taskHeap, taskOffHeap, network, managed, 0, 0);
    }

    @Override
    TaskManagerMemory around(TaskManagerMemory flink, long metaspace, long overhead) {
        return new TaskManagerMemory(
                flink.frameworkHeap(),
                flink.frameworkOffHeap(),
                flink.taskHeap(),
                flink.taskOffHeap(),
                flink.network(),
                flink.managed(),
                metaspace,
                overhead);
    }
}
