package dev.headrace.memory.model;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Finds settings near some impossible ones that work. Whatever it proposes, it has derived. */
final class Repair {
    // Enough for two upper bounds and both totals.
    private static final int MOST_ADJUSTMENTS = 4;
    // A task heap of nothing derives, but runs nothing.
    private static final long USABLE_HEAP = ProcessModel.DEFAULT_PART;

    private final ProcessModel<?> model;
    private final MemorySettings given;

    Repair(ProcessModel<?> model, MemorySettings given) {
        this.model = model;
        this.given = given;
    }

    MemorySettingsException explain(Conflict conflict) {
        MemorySettings working = repaired();
        StringJoiner cure = new StringJoiner(" and ", " It would work with ", ".");
        Map<String, String> settings = new TreeMap<>();
        working.values().forEach((key, value) -> {
            settings.put(given.prefix() + key, value);
            if (!value.equals(given.values().get(key))) {
                cure.add(given.prefix() + key + "=" + value);
            }
        });
        for (String key : given.values().keySet()) {
            if (!working.has(key)) {
                cure.add("no " + given.prefix() + key);
            }
        }
        return new MemorySettingsException(conflict.getMessage() + cure, settings);
    }

    /** Where no size helps, as when fractions add up to more than 1, settings go back to their defaults one by one. */
    private MemorySettings repaired() {
        List<String> keys = new ArrayList<>(given.values().keySet());
        keys.sort(Comparator.comparing(key -> !key.endsWith(".fraction")));
        MemorySettings kept = given;
        MemorySettings working = adjusted(kept);
        for (Iterator<String> dropped = keys.iterator(); working == null; ) {
            kept = kept.without(dropped.next());
            working = adjusted(kept);
        }
        return working;
    }

    private @Nullable MemorySettings adjusted(MemorySettings start) {
        MemorySettings settings = start;
        for (int step = 0; step <= MOST_ADJUSTMENTS; step++) {
            Conflict conflict = conflictOf(settings);
            if (conflict == null) {
                return settings;
            }
            settings = settings.with(conflict.key, nearestValue(settings, conflict));
        }
        return null;
    }

    /** The nearest value for the conflict's key that is no longer wrong in the same direction. */
    private long nearestValue(MemorySettings settings, Conflict conflict) {
        long wrong = settings.size(conflict.key, 0);
        long right = conflict.tooSmall ? MemorySettings.LARGEST : 0;
        while (Math.abs(right - wrong) > 1) {
            long middle = (right + wrong) / 2;
            if (persists(conflict, settings.with(conflict.key, middle))) {
                wrong = middle;
            } else {
                right = middle;
            }
        }
        long whole =
                Math.floorDiv(right + (conflict.tooSmall ? MemorySettings.MEBIBYTE - 1 : 0), MemorySettings.MEBIBYTE)
                        * MemorySettings.MEBIBYTE;
        Conflict next = conflictOf(settings.with(conflict.key, Math.min(whole, MemorySettings.LARGEST)));
        return next != null && next.key.equals(conflict.key) ? right : whole;
    }

    private boolean persists(Conflict conflict, MemorySettings settings) {
        try {
            ProcessMemory memory = model.derive(settings);
            return conflict.tooSmall && !conflict.key.endsWith(".max") && leftoverHeap(memory, settings) < USABLE_HEAP;
        } catch (Conflict next) {
            return next.key.equals(conflict.key) && next.tooSmall == conflict.tooSmall;
        }
    }

    /** The heap that the totals leave, or a usable one if the totals do not decide it. */
    private static long leftoverHeap(ProcessMemory memory, MemorySettings settings) {
        if (settings.has(ProcessModel.FLINK) && settings.has(ProcessModel.PROCESS)) {
            return USABLE_HEAP;
        }
        if (memory instanceof TaskManagerMemory taskManager) {
            return settings.has(TaskManagerModel.TASK_HEAP) ? USABLE_HEAP : taskManager.taskHeap();
        }
        return settings.has(JobManagerModel.HEAP) ? USABLE_HEAP : ((JobManagerMemory) memory).heap();
    }

    private @Nullable Conflict conflictOf(MemorySettings settings) {
        try {
            model.derive(settings);
            return null;
        } catch (Conflict conflict) {
            return conflict;
        }
    }
}
