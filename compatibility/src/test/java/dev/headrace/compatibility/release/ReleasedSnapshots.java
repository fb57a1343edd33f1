package dev.headrace.compatibility.release;

import static java.util.Objects.requireNonNull;

import dev.headrace.cep.Feed;
import dev.headrace.datastream.StreamExecutionEnvironment;
import dev.headrace.datastream.config.Configuration;
import dev.headrace.datastream.connector.DiscardingSink;
import dev.headrace.datastream.eventtime.WatermarkStrategy;
import dev.headrace.datastream.functions.SharedHandle;
import dev.headrace.datastream.job.JobClient;
import dev.headrace.datastream.job.RestoreReport;
import dev.headrace.datastream.job.SavepointFormatType;
import dev.headrace.types.TypeInformation;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Stream;

/**
 * The snapshots of {@link ReleasedJob} that a release has stored, with the results that it gave after them in a run that
 * nothing disturbed. {@link #main} wrote {@code release-1.zip} with the jars of commit 34ab5aa on its class path. That
 * file is never made again: a later format gets one of its own.
 */
public final class ReleasedSnapshots {
    private static final int PLAYED = 500;
    private static final int UNANSWERED = 20;
    private static final String REST = "rest.txt";

    private final Path folder;

    private ReleasedSnapshots(Path folder) {
        this.folder = folder;
    }

    public static ReleasedSnapshots unpack(String resource, Path folder) throws Exception {
        Path zip = Path.of(
                requireNonNull(ReleasedSnapshots.class.getResource(resource)).toURI());
        try (FileSystem packed = FileSystems.newFileSystem(zip)) {
            copy(packed.getPath("/"), folder);
        }
        return new ReleasedSnapshots(folder);
    }

    /** Sorted. */
    public List<String> expectedResults() throws IOException {
        return Files.readAllLines(folder.resolve(REST));
    }

    /** Runs the job to its end from a snapshot such as {@code rocksdb-native}, and returns the results, sorted. */
    public List<String> resume(String snapshot, String backend, int parallelism) throws Exception {
        // A job finds its checkpoint by itself.
        String setting =
                snapshot.endsWith("checkpoint") ? "execution.checkpointing.dir" : "execution.state-recovery.path";
        return new Run(
                        Map.of(
                                "state.backend.type",
                                backend,
                                setting,
                                folder.resolve(snapshot).toString()),
                        parallelism,
                        false)
                .toTheEnd();
    }

    /** What a dry run says of a savepoint. */
    public RestoreReport check(String savepoint) throws Exception {
        return new Run(Map.of(), 2, false)
                .env.checkRestore(folder.resolve(savepoint).toString());
    }

    /** Takes a working folder, and the zip file to write. */
    public static void main(String[] args) throws Exception {
        Path work = Path.of(args[0]);
        Path kept = Files.createDirectories(work.resolve("kept"));
        List<String> whole = new Run(Map.of(), 1, false).toTheEnd();
        Set<List<String>> rests = new HashSet<>();
        for (String backend : List.of("hashmap", "rocksdb")) {
            for (String kind : List.of("checkpoint", "canonical", "native")) {
                List<String> rest = new ArrayList<>(whole);
                store(backend, kind, work, kept.resolve(backend + "-" + kind)).forEach(rest::remove);
                rests.add(rest);
            }
        }
        if (rests.size() != 1) {
            throw new IllegalStateException("The job's results depend on chance.");
        }
        Files.write(kept.resolve(REST), rests.iterator().next());
        try (FileSystem zip = FileSystems.newFileSystem(Path.of(args[1]), Map.of("create", "true"))) {
            copy(kept, zip.getPath("/"));
        }
    }

    /** Returns the results up to the snapshot. */
    private static List<String> store(String backend, String kind, Path work, Path target) throws Exception {
        boolean periodic = kind.equals("checkpoint");
        Map<String, String> settings = new HashMap<>(Map.of("state.backend.type", backend));
        if (periodic) {
            settings.put("execution.checkpointing.dir", target.toString());
        }
        Run run = new Run(settings, 2, true);
        try (JobClient job = run.env.executeAsync(ReleasedJob.NAME)) {
            run.stopped.await();
            if (periodic) {
                // The next may have begun before the source stopped.
                long wanted = job.getStats().checkpoints().completed() + 2;
                while (job.getStats().checkpoints().completed() < wanted) {
                    Thread.sleep(10);
                }
            } else {
                SavepointFormatType format =
                        kind.equals("native") ? SavepointFormatType.NATIVE : SavepointFormatType.CANONICAL;
                Files.move(
                        Path.of(job.stopWithSavepoint(false, work.toString(), format)
                                .get()),
                        target);
            }
        }
        return run.results;
    }

    private static void copy(Path from, Path to) throws IOException {
        try (Stream<Path> paths = Files.walk(from)) {
            for (Path path : paths.filter(Files::isRegularFile).toList()) {
                Path copy = to.resolve(from.relativize(path).toString());
                Files.createDirectories(copy.getParent());
                Files.copy(path, copy);
            }
        }
    }

    private static final class Run {
        final StreamExecutionEnvironment env;
        final CountDownLatch stopped = new CountDownLatch(1);
        final List<String> results = Collections.synchronizedList(new ArrayList<>());

        Run(Map<String, String> settings, int parallelism, boolean stops) {
            env = StreamExecutionEnvironment.getExecutionEnvironment(Configuration.fromMap(settings))
                    .setParallelism(parallelism);
            if (settings.containsKey("execution.checkpointing.dir")) {
                env.enableCheckpointing(2000);
            }
            List<Event> events = Event.all();
            Feed<Event> feed = new Feed<>(
                    TypeInformation.of(Event.class),
                    new ArrayList<>(events),
                    new ArrayList<>(events.stream().map(Event::time).toList()),
                    Event.LAG,
                    stops ? PLAYED : Event.COUNT,
                    SharedHandle.of(stopped));
            SharedHandle<List<String>> out = SharedHandle.of(results);
            ReleasedJob.define(
                            env.fromSource(feed, WatermarkStrategy.noWatermarks(), "feed")
                                    .setParallelism(1)
                                    .uid("feed"),
                            stops ? PLAYED - UNANSWERED : Event.COUNT)
                    .map(line -> out.get().add(line))
                    .sinkTo(new DiscardingSink<>());
        }

        List<String> toTheEnd() throws Exception {
            env.execute(ReleasedJob.NAME);
            return results.stream().sorted().toList();
        }
    }
}
