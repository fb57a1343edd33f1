package dev.headrace.libraries;

import dev.headrace.datastream.job.SavepointFormatType;
import dev.headrace.libraries.SampleJob.Use;
import dev.headrace.serializers.BinaryCodec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;

/**
 * Stores every sample that the Headrace on the class path can store. Its arguments are the folder and a scratch folder.
 * {@code release-1.zip} is that folder as commit 34ab5aa wrote it: run with that commit's jars, this module's test
 * classes and its other dependencies, then {@code jar cMf release-1.zip -C FOLDER .}
 *
 * <ul>
 *   <li>{@code values/SAMPLE} has a line for each value of a {@link BinaryCodec}, then one for its snapshot.
 *   <li>{@code BACKEND/uses} lists what is in {@code BACKEND/savepoint}, which is canonical, and in
 *       {@code BACKEND/checkpoints}, which is in the back end's own format.
 * </ul>
 */
public final class StoreSamples {
    static final List<String> BACK_ENDS = List.of("hashmap", "rocksdb");

    private StoreSamples() {}

    public static void main(String[] arguments) throws Exception {
        Path folder = Path.of(arguments[0]);
        Path scratch = Files.createTempDirectory(Files.createDirectories(Path.of(arguments[1])), "savepoints");
        for (Sample sample : Sample.values()) {
            succeeds(sample, () -> storeValues(sample, Files.createDirectories(folder.resolve("values"))));
        }
        for (String backEnd : BACK_ENDS) {
            Map<String, String> settings = Map.of("state.backend.type", backEnd, "parallelism.default", "2");
            List<Use> uses = SampleJob.everyUse().stream()
                    .filter(use -> succeeds(
                            backEnd + " " + use,
                            () -> SampleJob.run(List.of(use), settings, scratch, SavepointFormatType.CANONICAL)))
                    .toList();
            storeState(uses, backEnd, Files.createDirectories(folder.resolve(backEnd)), scratch);
        }
    }

    static Path storeValues(Sample sample, Path folder) throws IOException {
        BinaryCodec<Object> codec = BinaryCodec.of(sample.type);
        List<String> lines = new ArrayList<>();
        for (int number = 0; number < sample.count; number++) {
            byte[] bytes = codec.toBytes(sample.value(number));
            codec.fromBytes(bytes);
            lines.add(HexFormat.of().formatHex(bytes));
        }
        lines.add(HexFormat.of().formatHex(codec.snapshot()));
        return Files.write(folder.resolve(sample.name()), lines);
    }

    static void storeState(List<Use> uses, String backEnd, Path folder, Path scratch) throws Exception {
        Files.write(folder.resolve("uses"), uses.stream().map(Use::toString).toList());
        Map<String, String> settings = Map.of("state.backend.type", backEnd, "parallelism.default", "2");
        String savepoint = SampleJob.run(uses, settings, scratch, SavepointFormatType.CANONICAL)
                .get("savepoint");
        Files.move(Path.of(savepoint), folder.resolve("savepoint"));
        SampleJob.run(uses, withCheckpoints(backEnd, folder), scratch, SavepointFormatType.NATIVE);
    }

    static Map<String, String> withCheckpoints(String backEnd, Path folder) {
        return Map.of(
                "state.backend.type",
                backEnd,
                "parallelism.default",
                "2",
                "execution.checkpointing.interval",
                "1 h",
                "execution.checkpointing.dir",
                folder.resolve("checkpoints").toString());
    }

    private static boolean succeeds(Object what, Callable<?> attempt) {
        try {
            attempt.call();
            return true;
        } catch (Exception | StackOverflowError e) {
            System.out.println("Cannot store " + what + ": " + e);
            return false;
        }
    }
}
