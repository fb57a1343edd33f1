package dev.headrace.memory.model;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** How a JobManager divides Flink's memory. The heap takes what is left, or, if that is set, the off-heap part. */
final class JobManagerModel extends ProcessModel<JobManagerMemory> {
    static final String HEAP = "heap.size";
    static final String OFF_HEAP = "off-heap.size";

    private static final String DIRECT_LIMIT = "enable-jvm-direct-memory-limit";

    JobManagerModel() {
        super(JobManagerMemory.PREFIX, List.of(HEAP), Set.of(OFF_HEAP, DIRECT_LIMIT), Set.of());
    }

    @Override
    JobManagerMemory divide(MemorySettings settings, @Nullable Sum total) throws Conflict {
        long heap = settings.size(HEAP, 0);
        long offHeap = settings.size(OFF_HEAP, DEFAULT_PART);
        if (total != null && !settings.has(HEAP)) {
            total.add("off-heap", offHeap);
            heap = total.requireSomeRestFor("the heap");
        } else if (total != null && !settings.has(OFF_HEAP)) {
            total.add("heap", heap);
            offHeap = total.requireRest();
        } else if (total != null) {
            total.add("heap", heap);
            total.add("off-heap", offHeap);
            total.requireNoRest();
        }
        return new JobManagerMemory(heap, offHeap, 0, 0, settings.flag(DIRECT_LIMIT));
    }

    @Override
    JobManagerMemory around(JobManagerMemory flink, long metaspace, long overhead) {
        return new JobManagerMemory(flink.heap(), flink.offHeap(), metaspace, overhead, flink.limitsDirectMemory());
    }
}
