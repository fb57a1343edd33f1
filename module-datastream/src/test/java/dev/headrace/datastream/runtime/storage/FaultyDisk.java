package dev.headrace.datastream.runtime.storage;

import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Takes the place of the real disk until it is closed, and fails at one numbered step. */
public final class FaultyDisk extends FileCalls implements AutoCloseable {
    public enum Fault {
        /** The step does nothing and reports an error. */
        IO_ERROR,
        /** The step takes effect, and reports an error all the same. */
        LOST_ANSWER,
        /** The step's write is cut off, and the next few steps that need room fail. */
        FULL_DISK,
        /** The step's write is torn, files lose half of what was not synced, and nothing works any more. */
        POWER_CUT,
        /** The step does not return until this disk is closed. */
        STALL
    }

    private static final int FULL_FOR_STEPS = 4;

    private final Fault fault;
    private final int failingStep;
    private final Set<Path> unsynced = new HashSet<>();
    private final List<String> steps = new ArrayList<>();
    private boolean closed;

    public FaultyDisk(Fault fault, int failingStep) {
        this.fault = fault;
        this.failingStep = failingStep;
        FileCalls.current = this;
    }

    public synchronized boolean hasFailed() {
        return steps.size() > failingStep;
    }

    synchronized List<String> steps() {
        return List.copyOf(steps);
    }

    @Override
    public synchronized void close() {
        FileCalls.current = new FileCalls();
        closed = true;
        notifyAll();
    }

    private interface Action {
        void run() throws IOException;
    }

    private synchronized void step(String name, boolean needsRoom, Action whole, Action half) throws IOException {
        int since = steps.size() - failingStep;
        steps.add(name);
        while (fault == Fault.STALL && since >= 0 && !closed) {
            stall();
        }
        boolean fails = switch (fault) {
            case STALL -> false;
            case IO_ERROR, LOST_ANSWER -> since == 0;
            case FULL_DISK -> needsRoom && since >= 0 && since < FULL_FOR_STEPS;
            case POWER_CUT -> since >= 0;
        };
        if (!fails || fault == Fault.LOST_ANSWER) {
            whole.run();
        } else if (fault != Fault.IO_ERROR && since == 0) {
            half.run();
        }
        if (fault == Fault.POWER_CUT && since == 0) {
            loseUnsynced();
        }
        if (fails) {
            throw new IOException(fault == Fault.FULL_DISK ? "No space left on device" : "Input/output error");
        }
    }

    @SuppressWarnings("WaitNotInLoop")
    private synchronized void stall() {
        try {
            wait();
        } catch (InterruptedException ignored) {
            // A mount that hangs does not heed interrupts.
        }
    }

    private void loseUnsynced() throws IOException {
        for (Path file : unsynced) {
            if (Files.exists(file)) {
                halve(file);
            }
        }
    }

    private static void halve(Path file) throws IOException {
        try (FileChannel channel = FileChannel.open(file, WRITE)) {
            channel.truncate(channel.size() / 2);
        }
    }

    @Override
    FileChannel create(Path file) throws IOException {
        step("create", true, () -> super.create(file).close(), () -> {});
        return FileChannel.open(file, WRITE);
    }

    @Override
    synchronized void write(Path file, FileChannel channel, ByteBuffer bytes) throws IOException {
        unsynced.add(file);
        step(
                "write",
                true,
                () -> super.write(file, channel, bytes),
                () -> super.write(file, channel, bytes.limit(bytes.position() + bytes.remaining() / 2)));
    }

    // Syncs are only noted: real ones would make the many runs slow.
    @Override
    void sync(Path file) throws IOException {
        step("sync", true, () -> unsynced.remove(file), () -> {});
    }

    @Override
    void syncFolder(Path folder) throws IOException {
        step("sync folder", false, () -> {}, () -> {});
    }

    @Override
    void name(Path draft, Path file) throws IOException {
        Action name = () -> {
            super.name(draft, file);
            if (unsynced.contains(draft)) {
                unsynced.add(file);
            }
        };
        step("name", true, name, () -> {});
    }

    @Override
    void delete(Path file) throws IOException {
        step("delete", false, () -> super.delete(file), () -> {});
    }
}
