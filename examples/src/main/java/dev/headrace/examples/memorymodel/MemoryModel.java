package dev.headrace.examples.memorymodel;

import dev.headrace.memory.model.JobManagerMemory;
import dev.headrace.memory.model.ProcessMemory;
import dev.headrace.memory.model.TaskManagerMemory;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** {@code ./run memory-model KEY=VALUE...}: derives a Flink process's memory sizes and JVM flags from its settings. */
public final class MemoryModel {
    private static final String EXAMPLE = "taskmanager.memory.process.size=4g";

    private MemoryModel() {}

    public static void main(String[] args) {
        try {
            report(args).forEach(System.out::println);
        } catch (IllegalArgumentException e) {
            System.err.println("memory-model: " + e.getMessage());
            System.exit(2);
        }
    }

    /** For each kind of process that has a setting: its sizes, then a line of flags. */
    static List<String> report(String... args) {
        Map<String, String> settings = parse(args);
        List<String> lines = new ArrayList<>();
        if (settings.keySet().stream().anyMatch(key -> key.startsWith(TaskManagerMemory.PREFIX))) {
            describe(TaskManagerMemory.derive(settings), lines);
        }
        if (settings.keySet().stream().anyMatch(key -> key.startsWith(JobManagerMemory.PREFIX))) {
            describe(JobManagerMemory.derive(settings), lines);
        }
        return lines;
    }

    private static Map<String, String> parse(String... args) {
        if (args.length == 0) {
            throw new IllegalArgumentException("give at least one setting, such as " + EXAMPLE + ".");
        }
        Map<String, String> settings = new HashMap<>();
        for (String arg : args) {
            String[] parts = arg.replaceFirst("^-D", "").split("=", 2);
            String key = parts[0].strip();
            if (parts.length < 2
                    || !(key.startsWith(TaskManagerMemory.PREFIX) || key.startsWith(JobManagerMemory.PREFIX))) {
                throw new IllegalArgumentException(
                        "\"%s\" is not KEY=VALUE with a key that starts with %s or %s, such as %s."
                                .formatted(arg, TaskManagerMemory.PREFIX, JobManagerMemory.PREFIX, EXAMPLE));
            }
            if (settings.put(key, parts[1]) != null) {
                throw new IllegalArgumentException(key + " is given twice; keep one.");
            }
        }
        return settings;
    }

    private static void describe(ProcessMemory memory, List<String> lines) {
        memory.sizes().forEach((key, bytes) -> lines.add(key + ": " + bytes));
        lines.add(String.join(" ", memory.jvmFlags()));
    }
}
