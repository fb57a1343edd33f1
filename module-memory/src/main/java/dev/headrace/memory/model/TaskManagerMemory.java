package dev.headrace.memory.model;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The memory of a Flink TaskManager, in bytes. */
public record TaskManagerMemory(
        long frameworkHeap,
        long frameworkOffHeap,
        long taskHeap,
        long taskOffHeap,
        long network,
        long managed,
        long metaspace,
        long overhead)
        implements ProcessMemory {
    public static final String PREFIX = "taskmanager.memory.";

    /**
     * Derives the sizes that Flink would from the settings that start with {@link #PREFIX}. Others are ignored.
     *
     * @throws MemorySettingsException if a setting is unknown or malformed, or the settings contradict each other
     */
    public static TaskManagerMemory derive(Map<String, String> settings) {
        return new TaskManagerModel().deriveOrExplain(settings);
    }

    @Override
    public long totalFlink() {
        return frameworkHeap + frameworkOffHeap + taskHeap + taskOffHeap + network + managed;
    }

    @Override
    public Map<String, Long> sizes() {
        Map<String, Long> parts = new LinkedHashMap<>();
        parts.put(TaskManagerModel.FRAMEWORK_HEAP, frameworkHeap);
        parts.put(TaskManagerModel.FRAMEWORK_OFF_HEAP, frameworkOffHeap);
        parts.put(TaskManagerModel.TASK_HEAP, taskHeap);
        parts.put(TaskManagerModel.TASK_OFF_HEAP, taskOffHeap);
        parts.put(TaskManagerModel.NETWORK + ".min", network);
        parts.put(TaskManagerModel.NETWORK + ".max", network);
        parts.put(TaskManagerModel.MANAGED, managed);
        return ProcessModel.listed(PREFIX, this, parts);
    }

    @Override
    public List<String> jvmFlags() {
        return ProcessModel.flags(frameworkHeap + taskHeap, true, frameworkOffHeap + taskOffHeap + network, metaspace);
    }
}
