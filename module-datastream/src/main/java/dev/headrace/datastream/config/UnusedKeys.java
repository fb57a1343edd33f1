package dev.headrace.datastream.config;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Says why a key took no effect. It names no value, since values may be secrets. */
final class UnusedKeys {
    // Flink's families of keys with parts that the user chooses, or whose modules have no counterpart here.
    private static final List<String> FLINK_FAMILIES = List.of(
            "metrics.reporter.",
            "traces.reporter.",
            "events.reporter.",
            "containerized.",
            "external-resource.",
            "fs.",
            "s3.",
            "kubernetes.",
            "yarn.",
            "table.",
            "python.");

    private final List<String> flinkKeys;

    private UnusedKeys() {
        try (InputStream list = requireNonNull(UnusedKeys.class.getResourceAsStream("flink-keys.txt"))) {
            flinkKeys = new String(list.readAllBytes(), StandardCharsets.UTF_8)
                    .lines()
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static void warnOf(Set<String> keys, boolean onFlink) {
        UnusedKeys known = new UnusedKeys();
        for (String key : keys) {
            if (!onFlink || !known.isFlinks(key)) {
                System.getLogger("dev.headrace.datastream").log(System.Logger.Level.WARNING, known.explain(key));
            }
        }
    }

    private boolean isFlinks(String key) {
        return flinkKeys.contains(key) || FLINK_FAMILIES.stream().anyMatch(key::startsWith);
    }

    private String explain(String key) {
        if (isFlinks(key)) {
            return "The Flink setting " + key + " has no effect on an embedded Headrace job.";
        }
        Set<String> candidates = new TreeSet<>(flinkKeys);
        candidates.addAll(new ExecutionConfig().toConfiguration().keySet());
        String nearest = Collections.min(candidates, Comparator.comparingInt(known -> distance(key, known)));
        return "The setting " + key + " is unknown and has no effect. The nearest known one is " + nearest
                + ". Pass settings of your own to setGlobalJobParameters.";
    }

    /** The characters to add or remove to get from one to the other, so that a key's abbreviation is near it too. */
    private static int distance(String typed, String known) {
        int[] common = new int[known.length() + 1];
        for (int i = 0; i < typed.length(); i++) {
            int diagonal = 0;
            for (int j = 1; j < common.length; j++) {
                int above = common[j];
                common[j] = Character.toLowerCase(typed.charAt(i)) == Character.toLowerCase(known.charAt(j - 1))
                        ? diagonal + 1
                        : Math.max(above, common[j - 1]);
                diagonal = above;
            }
        }
        int kept = common[known.length()];
        // People leave parts out more often than they invent them.
        return 3 * (typed.length() - kept) + (known.length() - kept);
    }
}
