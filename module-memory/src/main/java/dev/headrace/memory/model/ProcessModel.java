package dev.headrace.memory.model;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What both kinds of process have in common. Flink's part of the memory comes from its own parts if those are set, else
 * from its total, else from the process's total; the JVM's metaspace and overhead lie around it.
 */
abstract class ProcessModel<M extends ProcessMemory> {
    static final String PROCESS = "process.size";
    static final String FLINK = "flink.size";
    static final long DEFAULT_PART = 128 * MemorySettings.MEBIBYTE;

    private static final String METASPACE = "jvm-metaspace.size";
    private static final String OVERHEAD = "jvm-overhead";

    private final String prefix;
    private final Set<String> known = new HashSet<>(
            List.of(PROCESS, FLINK, METASPACE, OVERHEAD + ".min", OVERHEAD + ".max", OVERHEAD + ".fraction"));
    private final Set<String> withoutEffect;
    private final List<String> decisiveParts;

    /** Flink's memory is fixed by its parts once all of {@code decisiveParts} are set. */
    ProcessModel(String prefix, List<String> decisiveParts, Set<String> otherKeys, Set<String> withoutEffect) {
        this.prefix = prefix;
        this.decisiveParts = decisiveParts;
        this.withoutEffect = withoutEffect;
        known.addAll(decisiveParts);
        known.addAll(otherKeys);
    }

    /** Divides Flink's memory, which is the rest of {@code total}, or the sum of its parts if that is null. */
    abstract M divide(MemorySettings settings, @Nullable Sum total) throws Conflict;

    abstract M around(M flink, long metaspace, long overhead);

    final M deriveOrExplain(Map<String, String> all) {
        MemorySettings settings = MemorySettings.of(prefix, all, known, withoutEffect);
        try {
            return derive(settings);
        } catch (Conflict conflict) {
            throw new Repair(this, settings).explain(conflict);
        }
    }

    final M derive(MemorySettings settings) throws Conflict {
        long metaspace = settings.size(METASPACE, 256 * MemorySettings.MEBIBYTE);
        BoundedFraction overhead =
                BoundedFraction.of(settings, OVERHEAD, 192 * MemorySettings.MEBIBYTE, 1024 * MemorySettings.MEBIBYTE);
        Sum process = new Sum(settings, PROCESS);
        process.add("JVM metaspace", metaspace);
        if (settings.has(FLINK) || settings.values().keySet().containsAll(decisiveParts)) {
            M flink = divide(settings, settings.has(FLINK) ? new Sum(settings, FLINK) : null);
            long taken = process.add("Flink memory", flink.totalFlink()) + metaspace;
            return around(
                    flink,
                    metaspace,
                    settings.has(PROCESS) ? process.requireRestFor(overhead) : overhead.beside(taken));
        }
        if (!settings.has(PROCESS)) {
            throw new Conflict(
                    PROCESS,
                    true,
                    "No size is given: %s needs %s, or %s, or %s."
                            .formatted(prefix + "*", PROCESS, FLINK, String.join(" and ", decisiveParts)));
        }
        long jvmOverhead = process.add("JVM overhead", overhead.ofTotal(process.total()));
        return around(divide(settings, process), metaspace, jvmOverhead);
    }

    static Map<String, Long> listed(String prefix, ProcessMemory memory, Map<String, Long> parts) {
        Map<String, Long> sizes = new LinkedHashMap<>();
        sizes.put(prefix + PROCESS, memory.totalProcess());
        sizes.put(prefix + FLINK, memory.totalFlink());
        parts.forEach((key, bytes) -> sizes.put(prefix + key, bytes));
        sizes.put(prefix + METASPACE, memory.metaspace());
        sizes.put(prefix + OVERHEAD + ".min", memory.overhead());
        sizes.put(prefix + OVERHEAD + ".max", memory.overhead());
        return Collections.unmodifiableMap(sizes);
    }

    static List<String> flags(long heap, boolean limitsDirect, long direct, long metaspace) {
        List<String> flags = new ArrayList<>(List.of("-Xmx" + heap, "-Xms" + heap));
        if (limitsDirect) {
            flags.add("-XX:MaxDirectMemorySize=" + direct);
        }
        flags.add("-XX:MaxMetaspaceSize=" + metaspace);
        return List.copyOf(flags);
    }
}
