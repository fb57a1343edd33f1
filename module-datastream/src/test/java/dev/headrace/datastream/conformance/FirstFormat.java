package dev.headrace.datastream.conformance;

import dev.headrace.datastream.runtime.storage.StoredCheckpoint;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/**
 * A checkpoint of every stateful operator in version 1 of the formats, which every later build must restore. Its files
 * are never made again: a later version gets a fixture of its own.
 */
final class FirstFormat {
    static final List<Step> STEPS = Step.script(new Random(6), 240);
    /** How many of the steps had been played, by two subtasks. */
    static final int PLAYED = 150;

    private FirstFormat() {}

    static SteppedJob restore(SteppedJob.Setup setup) throws Exception {
        Path folder = Files.createTempDirectory("headrace-first-format");
        try {
            for (String name : List.of("_metadata", "state")) {
                try (InputStream bytes = FirstFormat.class.getResourceAsStream("format-1/" + name)) {
                    Files.copy(bytes, folder.resolve(name));
                }
            }
            return new SteppedJob(
                    Restarts::everyOperator, setup, STEPS.get(PLAYED - 1).clock(), StoredCheckpoint.read(folder));
        } finally {
            try (Stream<Path> files = Files.list(folder)) {
                for (Path file : files.toList()) {
                    Files.delete(file);
                }
            }
            Files.delete(folder);
        }
    }
}
