package dev.headrace.compatibility;

import static dev.headrace.compatibility.FirstSavepointTest.PLACEHOLDER;
import static dev.headrace.compatibility.FirstSavepointTest.asLongAsThePlaceholder;
import static dev.headrace.compatibility.FirstSavepointTest.relocate;
import static java.util.Objects.requireNonNull;

import dev.headrace.compatibility.ReleasedFileJob.Copy;
import dev.headrace.datastream.StreamExecutionEnvironment;
import dev.headrace.datastream.config.Configuration;
import dev.headrace.datastream.functions.FilterFunction;
import dev.headrace.datastream.functions.MapFunction;
import dev.headrace.datastream.job.JobClient;
import dev.headrace.datastream.state.CheckpointListener;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The folders that {@link ReleasedFileJob} left when its process died just after a checkpoint, or a savepoint, was
 * complete. Every source was in the middle of a file, and the sinks had files that were committed, pending and in
 * progress. {@link #main} wrote {@code release-1-files.zip} with the jars of commit 34ab5aa on its class path, together
 * with the result of a run that nothing disturbed. That file is never made again.
 */
final class ReleasedFiles {
    static final String EXPECTED = "expected.txt";

    private static final FileTime MODIFIED = FileTime.fromMillis(1_000_000_000_000L);

    private ReleasedFiles() {}

    /** Lets about half of each file through at once, and the rest slowly. */
    private static final class Pace implements FilterFunction<Copy> {
        private static final long serialVersionUID = 1L;

        private int seen;

        @Override
        public boolean filter(Copy copy) throws InterruptedException {
            Thread.sleep(++seen > (copy.origin().startsWith("large") ? 8 : 20) ? 700 : 0);
            return true;
        }
    }

    /** Hears of the second snapshot before the sinks do. */
    private record Crash() implements MapFunction<Copy, Copy>, CheckpointListener {
        @Override
        public Copy map(Copy copy) {
            return copy;
        }

        @Override
        public void notifyCheckpointComplete(long checkpointId) throws InterruptedException {
            if (checkpointId == 2) {
                Thread.sleep(1000);
                Runtime.getRuntime().halt(0);
            }
        }
    }

    /** Returns the job's folder as it was after the crash. {@code kind} is {@code checkpoint} or {@code savepoint}. */
    static Path unpack(String kind, Path temp) throws Exception {
        Path folder = asLongAsThePlaceholder(temp);
        Path zip = Path.of(requireNonNull(ReleasedFiles.class.getResource("/release-1-files.zip"))
                .toURI());
        try (FileSystem packed = FileSystems.newFileSystem(zip)) {
            copy(packed.getPath("/shared"), folder);
            copy(packed.getPath("/" + kind), folder);
        }
        settle(folder.resolve("in"));
        Path snapshot = snapshotIn(folder);
        relocate(snapshot, PLACEHOLDER, snapshot, folder.toString());
        return folder;
    }

    /** Runs the job until each sink has committed so many records, and drains it. */
    static void resume(Path folder, int parallelism, int records) throws Exception {
        var settings = new Configuration();
        settings.setString("execution.checkpointing.dir", folder + "/checkpoint");
        if (Files.exists(folder.resolve("savepoint"))) {
            settings.setString(
                    "execution.state-recovery.path", snapshotIn(folder).toString());
        }
        var env = StreamExecutionEnvironment.getExecutionEnvironment(settings).setParallelism(parallelism);
        env.enableCheckpointing(100);
        ReleasedFileJob.define(env, folder, copy -> true, copy -> copy, false);
        try (JobClient job = env.executeAsync(ReleasedFileJob.NAME)) {
            while (committed(folder).size() < records
                    && !job.getJobExecutionResult().isDone()) {
                Thread.sleep(20);
            }
            var unused = job.drain();
            job.getJobExecutionResult().get();
        }
    }

    static List<String> committed(Path folder) throws IOException {
        List<String> lines = new ArrayList<>();
        for (Path file : files(folder.resolve("out/text"))) {
            if (!file.getFileName().toString().startsWith(".")) {
                lines.addAll(Files.readAllLines(file));
            }
        }
        return lines.stream().sorted().toList();
    }

    /** Takes a working folder and the zip file to write, or what {@link #store} passes to the process that dies. */
    public static void main(String[] args) throws Exception {
        if (args[0].equals("--crash")) {
            crash(args[1], Path.of(args[2]));
        }
        Path work = Path.of(args[0]);
        Path whole = withInput(work.resolve("whole"));
        Path kept = work.resolve("kept");
        copy(whole.resolve("in"), kept.resolve("shared/in"));
        resume(whole, 2, 18 * ReleasedFileJob.RECORDS + 1);
        Files.write(kept.resolve("shared").resolve(EXPECTED), committed(whole));
        store("checkpoint", work, kept);
        store("savepoint", work, kept);
        try (FileSystem zip = FileSystems.newFileSystem(Path.of(args[1]), Map.of("create", "true"))) {
            copy(kept, zip.getPath("/"));
        }
    }

    private static void store(String kind, Path work, Path kept) throws Exception {
        Path folder = withInput(asLongAsThePlaceholder(work.resolve(kind)));
        OwnJvm.run(work.resolve(kind), ReleasedFiles.class.getName(), "--crash", kind, folder.toString());
        Path snapshot = snapshotIn(folder);
        Path copy = Files.createDirectories(kept.resolve(kind).resolve(folder.relativize(snapshot)));
        relocate(snapshot, folder.toString(), copy, PLACEHOLDER);
        copy(folder.resolve("out"), kept.resolve(kind).resolve("out"));
    }

    private static void crash(String kind, Path folder) throws Exception {
        var env = StreamExecutionEnvironment.getExecutionEnvironment(Configuration.fromMap(
                kind.equals("checkpoint")
                        ? Map.of(
                                "execution.checkpointing.dir",
                                folder + "/checkpoint",
                                "execution.checkpointing.interval",
                                "4 s")
                        : Map.of()));
        ReleasedFileJob.define(env.setParallelism(2), folder, new Pace(), new Crash(), true);
        JobClient job = env.executeAsync(ReleasedFileJob.NAME);
        if (kind.equals("savepoint")) {
            Thread.sleep(4000);
            job.triggerSavepoint(folder + "/earlier").get();
            Thread.sleep(4000);
            job.triggerSavepoint(folder + "/savepoint").get();
        }
        job.getJobExecutionResult().get();
    }

    private static Path withInput(Path folder) throws IOException {
        ReleasedFileJob.writeInput(folder.resolve("in"));
        settle(folder.resolve("in"));
        return folder;
    }

    private static void settle(Path in) throws IOException {
        for (Path file : files(in)) {
            Files.setLastModifiedTime(file, MODIFIED);
        }
    }

    private static Path snapshotIn(Path folder) throws IOException {
        String kind = Files.exists(folder.resolve("savepoint")) ? "savepoint" : "checkpoint";
        return files(folder.resolve(kind)).stream()
                .filter(file -> file.endsWith("_metadata"))
                .reduce((older, newer) -> newer)
                .orElseThrow()
                .getParent();
    }

    private static void copy(Path from, Path to) throws IOException {
        for (Path file : files(from)) {
            Path copy = to.resolve(from.relativize(file).toString());
            Files.createDirectories(copy.getParent());
            Files.copy(file, copy);
        }
    }

    static List<Path> files(Path folder) throws IOException {
        try (Stream<Path> all = Files.walk(folder)) {
            return all.filter(Files::isRegularFile).sorted().toList();
        } catch (NoSuchFileException notYet) {
            return List.of();
        } catch (UncheckedIOException renamedMeanwhile) {
            return files(folder);
        }
    }
}
