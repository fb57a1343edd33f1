package dev.headrace.datastream.runtime.embedded;

import dev.headrace.datastream.config.TaskManagerOptions;
import dev.headrace.datastream.job.InvalidProgramException;
import dev.headrace.datastream.spi.graph.JobGraph;
import dev.headrace.datastream.spi.graph.JobVertex;
import dev.headrace.datastream.spi.support.Log;
import dev.headrace.memory.MemoryManager;
import dev.headrace.memory.MemorySize;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A job's managed memory, in equal slots. Subtask n of every chain runs in slot n.
 *
 * <p>A streaming job only reserves it, for native memory: by default, as much as a quarter of the heap.
 *
 * <p>A batch job has it on the heap. Without a setting, it takes half of what the other running jobs have left of half the heap. So one job has a
 * quarter, and several together stay near a half. None gets less than a sixty-fourth.
 *
 * <p><b>Thread:</b> any.
 */
final class JobMemory {
    private static final long LEAST_PER_USER = 8L * MemoryManager.MIN_PAGE_SIZE;
    private static final long FOR_ALL_JOBS = Runtime.getRuntime().maxMemory() / 2;

    private static final SharedBudget JOBS = new SharedBudget(FOR_ALL_JOBS, FOR_ALL_JOBS / 32);

    private final MemoryManager manager;
    private final List<MemoryManager> slots;
    private final boolean onHeap;
    private boolean closed;

    /** {@code usersOfSlot} is the number of sorters and the like that must each fit in a slot. */
    JobMemory(JobGraph graph, int usersOfSlot) {
        int slotCount = 1;
        for (JobVertex vertex : graph.vertices()) {
            slotCount = Math.max(slotCount, vertex.parallelism());
        }
        long users = (long) slotCount * Math.max(1, usersOfSlot);
        MemorySize chosen = graph.streams().config().getManagedMemory();
        onHeap = graph.streams().config().isBatch();
        long least = users * LEAST_PER_USER;
        long total =
                onHeap ? take(chosen, least) : Math.max(least, chosen != null ? chosen.getBytes() : FOR_ALL_JOBS / 2);
        long pageSize = Math.min(MemoryManager.DEFAULT_PAGE_SIZE, Long.highestOneBit(total / users / 32));
        manager = MemoryManager.onHeap(total, (int) Math.max(MemoryManager.MIN_PAGE_SIZE, pageSize));
        slots = manager.divide(slotCount);
    }

    private static synchronized long take(@Nullable MemorySize chosen, long least) {
        String key = TaskManagerOptions.MANAGED_MEMORY_SIZE.key();
        if (chosen != null && chosen.getBytes() < least) {
            throw new InvalidProgramException(
                    "The setting %s is %s, but this job needs %s for each sorter and exchange of each subtask. Set at least %s, or remove it."
                            .formatted(key, chosen, new MemorySize(LEAST_PER_USER), new MemorySize(least)));
        }
        if (chosen != null && chosen.getBytes() > FOR_ALL_JOBS) {
            Log.warn("The setting %s is %s, but managed memory is on the heap and takes half of it at most: %d mb."
                    .formatted(key, chosen, FOR_ALL_JOBS >> 20));
        }
        long total = Math.max(least, budget(chosen));
        JOBS.take(total);
        return total;
    }

    /** What a job would get now. */
    static long budget(@Nullable MemorySize chosen) {
        return chosen != null ? Math.min(chosen.getBytes(), FOR_ALL_JOBS) : JOBS.offer();
    }

    long budget() {
        return manager.budget();
    }

    synchronized long used() {
        return closed
                ? 0
                : slots.stream()
                        .mapToLong(slot -> slot.budget() - slot.available())
                        .sum();
    }

    MemoryManager slot(int index) {
        return slots.get(index);
    }

    /** After a job that ran to its end, anything still held is a leak, and is reported. */
    synchronized void close(boolean finished) {
        if (closed) {
            return;
        }
        closed = true;
        try {
            if (finished) {
                slots.forEach(MemoryManager::verifyEmpty);
            }
        } catch (IllegalStateException leak) {
            Log.warn(leak.toString());
        } finally {
            manager.close();
            JOBS.giveBack(onHeap ? manager.budget() : 0);
        }
    }
}
