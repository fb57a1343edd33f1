package dev.headrace.datastream.spi.support;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/** Words for what users' code has thrown, whose own methods may throw in turn. */
public final class Throwables {
    private Throwables() {}

    public static String describe(Throwable thrown) {
        try {
            return thrown.toString();
        } catch (RuntimeException | LinkageError | AssertionError | StackOverflowError broken) {
            return thrown.getClass().getName() + ", whose message throws a "
                    + broken.getClass().getName();
        }
    }

    /** As {@link Throwable#printStackTrace} prints it, if it can. */
    public static String traceOf(Throwable thrown) {
        StringWriter trace = new StringWriter();
        PrintWriter lines = new PrintWriter(trace);
        try {
            thrown.printStackTrace(lines);
        } catch (RuntimeException | LinkageError | AssertionError | StackOverflowError broken) {
            trace.getBuffer().setLength(0);
            String heading = "";
            for (Throwable cause : chainOf(thrown)) {
                lines.println(heading + describe(cause));
                Arrays.stream(cause.getStackTrace()).forEach(frame -> lines.println("\tat " + frame));
                heading = "Caused by: ";
            }
        }
        return trace.toString();
    }

    /** The throwable and its causes, each once. */
    public static List<Throwable> chainOf(Throwable thrown) {
        Set<Throwable> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        List<Throwable> chain = new ArrayList<>();
        for (Throwable cause = thrown; cause != null && seen.add(cause); cause = cause.getCause()) {
            chain.add(cause);
        }
        return chain;
    }

    /** What to throw in its place. An error is thrown from here, and nothing is wrapped that need not be. */
    public static Exception asException(Throwable thrown) {
        if (thrown instanceof Error error) {
            throw error;
        }
        return thrown instanceof Exception exception ? exception : new IllegalStateException(thrown);
    }
}
