package dev.headrace.memory.model;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The memory of a Flink JobManager, in bytes. */
public record JobManagerMemory(long heap, long offHeap, long metaspace, long overhead, boolean limitsDirectMemory)
        implements ProcessMemory {
    public static final String PREFIX = "jobmanager.memory.";

    /**
     * Derives the sizes that Flink would from the settings that start with {@link #PREFIX}. Others are ignored.
     *
     * @throws MemorySettingsException if a setting is unknown or malformed, or the settings contradict each other
     */
    public static JobManagerMemory derive(Map<String, String> settings) {
        return new JobManagerModel().deriveOrExplain(settings);
    }

    @Override
    public long totalFlink() {
        return heap + offHeap;
    }

    @Override
    public Map<String, Long> sizes() {
        Map<String, Long> parts = new LinkedHashMap<>();
        parts.put(JobManagerModel.HEAP, heap);
        parts.put(JobManagerModel.OFF_HEAP, offHeap);
        return ProcessModel.listed(PREFIX, this, parts);
    }

    @Override
    public List<String> jvmFlags() {
        return ProcessModel.flags(heap, limitsDirectMemory, offHeap, metaspace);
    }
}
