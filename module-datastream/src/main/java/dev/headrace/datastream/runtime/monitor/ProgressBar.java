package dev.headrace.datastream.runtime.monitor;

import dev.headrace.datastream.job.JobClient;
import dev.headrace.datastream.job.JobStats;
import dev.headrace.datastream.spi.graph.StreamGraph;
import dev.headrace.datastream.spi.graph.StreamNode;
import java.io.Console;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One line on the terminal that shows how far a bounded job has got, and is gone when it ends. Any thread may call it. */
public final class ProgressBar {
    private static final int CELLS = 24;
    // Also the time before the first line, so that a short job shows none.
    private static final long PAUSE_MILLIS = 400;

    private final Supplier<JobStats> job;
    private final PrintWriter terminal;
    // Guarded by this.
    private int drawn;
    private boolean closed;
    private @Nullable JobStats base;

    ProgressBar(Supplier<JobStats> job, PrintWriter terminal) {
        this.job = job;
        this.terminal = terminal;
    }

    /** Null if standard output is no terminal, or if the job prints there. */
    @SuppressWarnings("SystemConsoleNull") // See isTerminal.
    public static @Nullable ProgressBar of(JobClient job, StreamGraph graph) {
        Console console = System.console();
        return console == null || !isTerminal(console) || graph.nodes().stream().anyMatch(StreamNode::prints)
                ? null
                : new ProgressBar(job::getStats, console.writer());
    }

    /** Java 22 added the method, and until 24 has a console even when output is redirected. */
    private static boolean isTerminal(Console console) {
        try {
            return (Boolean) Console.class.getMethod("isTerminal").invoke(console);
        } catch (ReflectiveOperationException older) {
            return true;
        }
    }

    public void start() {
        Thread painter = new Thread(this::paint, "headrace progress");
        painter.setDaemon(true);
        painter.start();
    }

    private void paint() {
        try {
            do {
                Thread.sleep(PAUSE_MILLIS);
            } while (draw());
        } catch (InterruptedException e) {
            close();
        }
    }

    /** Answers false once closed. */
    boolean draw() {
        JobStats now = job.get();
        synchronized (this) {
            if (!closed) {
                // Rates leave out the start-up, and the attempts that failed.
                if (base == null
                        || base.restarts() != now.restarts()
                        || base.progress().isEmpty()) {
                    base = now;
                }
                show(now.progress().isPresent() ? line(base, now) : "");
            }
            return !closed;
        }
    }

    private static String line(JobStats base, JobStats now) {
        double done = now.progress().orElseThrow();
        int filled = (int) (done * CELLS);
        String bar = "[" + "#".repeat(filled) + "-".repeat(CELLS - filled) + "] " + (int) (100 * done) + "%";
        double seconds = now.runtime().minus(base.runtime()).toMillis() / 1e3;
        double gained = done - base.progress().orElseThrow();
        if (done == 1) {
            return bar + "  finishing";
        }
        if (seconds <= 0 || gained <= 0) {
            return bar;
        }
        return "%s  %s records/s  %s left"
                .formatted(
                        bar,
                        Words.count((now.recordsRead() - base.recordsRead()) / seconds),
                        Words.span(Duration.ofSeconds((long) Math.ceil((1 - done) / gained * seconds))));
    }

    /** The cursor stays at the start, so that a log line overwrites the bar. */
    private void show(String line) {
        if (drawn > 0 || !line.isEmpty()) {
            terminal.print(line + " ".repeat(Math.max(0, drawn - line.length())) + "\r");
            terminal.flush();
            drawn = line.length();
        }
    }

    /** The line is blank when this returns. */
    public synchronized void close() {
        closed = true;
        show("");
    }
}
