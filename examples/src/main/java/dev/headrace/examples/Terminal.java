package dev.headrace.examples;

import dev.headrace.datastream.job.JobExecutionException;
import java.io.BufferedWriter;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.PrintStream;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.InvalidPathException;
import java.util.List;
import java.util.concurrent.Callable;

/** How the examples that read users' files end: with their result in UTF-8, or with one line that says why not. */
public final class Terminal {
    private Terminal() {}

    public static void printOrExplain(String command, Callable<List<String>> job) throws Exception {
        try {
            print(command, job.call());
        } catch (InvalidPathException e) {
            fail(command, e.getMessage() + ". A name beyond ASCII needs a UTF-8 locale.");
        } catch (JobExecutionException e) {
            fail(command, String.valueOf((e.getCause() instanceof IOException cause ? cause : e).getMessage()));
        }
    }

    private static void print(String command, List<String> lines) {
        // Not System.out, which hides a full disk and encodes by the locale.
        try (Writer out = new BufferedWriter(
                new OutputStreamWriter(new FileOutputStream(FileDescriptor.out), StandardCharsets.UTF_8))) {
            for (String line : lines) {
                out.write(line + "\n");
            }
        } catch (IOException e) {
            // A reader such as head leaves early, and that is no fault.
            if (!"Broken pipe".equals(e.getMessage())) {
                fail(command, "cannot write the result: " + e.getMessage());
            }
        }
    }

    public static void warn(String command, String message) {
        new PrintStream(System.err, true, StandardCharsets.UTF_8).println(command + ": " + message);
    }

    private static void fail(String command, String reason) {
        warn(command, reason);
        System.exit(1);
    }
}
