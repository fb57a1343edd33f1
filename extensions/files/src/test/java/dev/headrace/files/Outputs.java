package dev.headrace.files;

import dev.headrace.datastream.job.JobClient;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;

/** What a sink has left in its folder. */
public final class Outputs {
    private Outputs() {}

    public static List<Path> files(Path folder) throws IOException {
        try (Stream<Path> all = Files.walk(folder)) {
            return all.filter(Files::isRegularFile).sorted().toList();
        } catch (NoSuchFileException notYet) {
            return List.of();
        } catch (UncheckedIOException renamedMeanwhile) {
            return files(folder);
        }
    }

    public static List<Path> hidden(Path folder) throws IOException {
        return files(folder).stream().filter(Outputs::isHidden).toList();
    }

    public static List<String> committed(Path folder) throws IOException {
        List<String> lines = new ArrayList<>();
        for (Path file : files(folder)) {
            if (!isHidden(file)) {
                lines.addAll(Files.readAllLines(file));
            }
        }
        return lines;
    }

    private static boolean isHidden(Path file) {
        return file.getFileName().toString().startsWith(".");
    }

    /** Waits until the test times out, or throws what the job failed with. */
    public static void await(JobClient job, Callable<Boolean> condition) throws Exception {
        while (!condition.call()) {
            if (job.getJobExecutionResult().isDone()) {
                job.getJobExecutionResult().get();
                throw new AssertionError("The job has ended.");
            }
            Thread.sleep(5);
        }
    }
}
