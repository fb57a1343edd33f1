package dev.headrace.memory.model;

import java.util.List;
import java.util.Map;

/** The memory of one Flink process, in bytes. */
public sealed interface ProcessMemory permits TaskManagerMemory, JobManagerMemory {
    /** All but the JVM's metaspace and overhead. */
    long totalFlink();

    long metaspace();

    long overhead();

    default long totalProcess() {
        return totalFlink() + metaspace() + overhead();
    }

    /** Every size under Flink's key, totals first. Used as settings, they derive the same sizes. */
    Map<String, Long> sizes();

    /** The JVM flags that enforce these sizes. */
    List<String> jvmFlags();
}
