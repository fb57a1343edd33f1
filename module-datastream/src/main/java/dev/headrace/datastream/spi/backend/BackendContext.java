package dev.headrace.datastream.spi.backend;

import dev.headrace.datastream.config.ExecutionConfig;
import dev.headrace.datastream.rich.TaskInfo;
import dev.headrace.datastream.runtime.core.Specializer;
import dev.headrace.datastream.spi.operator.Mailbox;
import dev.headrace.datastream.spi.snapshot.RestoredState;
import dev.headrace.datastream.spi.state.KeyGroups;
import dev.headrace.memory.MemoryManager;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What a back end is given for one operator in one subtask.
 *
 * @param memory the managed memory of the subtask's slot, which is set up when it is first asked for
 * @param restored null for a fresh start
 */
public record BackendContext(
        ExecutionConfig config,
        Mailbox mailbox,
        Specializer specializer,
        TaskInfo task,
        int keyGroups,
        Supplier<MemoryManager> memory,
        ClassLoader classLoader,
        @Nullable RestoredState restored) {
    /** Whether the key group is this subtask's. */
    public boolean owns(int group) {
        return KeyGroups.ownerOf(group, keyGroups, task.getNumberOfParallelSubtasks()) == task.getIndexOfThisSubtask();
    }
}
