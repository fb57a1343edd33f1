package dev.headrace.datastream;

import static java.util.Objects.requireNonNull;

import dev.headrace.datastream.connector.Committer;
import dev.headrace.datastream.connector.CommitterInitContext;
import dev.headrace.datastream.connector.CommittingSinkWriter;
import dev.headrace.datastream.connector.SimpleVersionedSerializer;
import dev.headrace.datastream.connector.Sink;
import dev.headrace.datastream.connector.SinkWriter;
import dev.headrace.datastream.connector.SupportsCommitter;
import dev.headrace.datastream.connector.WriterInitContext;
import dev.headrace.datastream.functions.SharedHandle;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** A store outside the job that takes transactions. Like a real one, it drops those that are open when a writer starts. */
final class Ledger {
    private final Map<String, List<String>> open = new HashMap<>();
    private final Map<String, List<String>> committed = new HashMap<>();
    private int transactions;
    private int commitsBeforeFailure = -1;
    private boolean failsAtSums;

    synchronized List<String> lines() {
        return committed.values().stream().flatMap(List::stream).sorted().toList();
    }

    synchronized void awaitLines() throws InterruptedException {
        while (committed.isEmpty()) {
            wait();
        }
    }

    synchronized boolean awaitLines(long millis) throws InterruptedException {
        long end = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(millis);
        while (committed.isEmpty() && end - System.nanoTime() > 0) {
            TimeUnit.NANOSECONDS.timedWait(this, end - System.nanoTime());
        }
        return !committed.isEmpty();
    }

    synchronized void failOnceAfterCommits(int commits) {
        commitsBeforeFailure = commits;
    }

    /** At the first transaction that holds a window's result. */
    synchronized void failOnceAtSums() {
        failsAtSums = true;
    }

    private synchronized String stage(int subtask, List<String> lines) {
        String id = subtask + "-" + transactions++;
        open.put(id, List.copyOf(lines));
        return id;
    }

    private synchronized void dropOpen(int subtask, int parallelism) {
        open.keySet().removeIf(id -> Integer.parseInt(id.substring(0, id.indexOf('-'))) % parallelism == subtask);
    }

    private synchronized void commit(String id) throws IOException {
        boolean sums = open.getOrDefault(id, List.of()).stream().anyMatch(line -> line.startsWith("sum"));
        if (commitsBeforeFailure-- == 0 || (failsAtSums && sums)) {
            failsAtSums = false;
            throw new IOException("the ledger is away");
        }
        if (!committed.containsKey(id)) {
            committed.put(id, requireNonNull(open.remove(id), "a transaction was dropped before its commit"));
            notifyAll();
        }
    }

    Sink<String> sink() {
        return new LedgerSink(SharedHandle.of(this));
    }

    private record LedgerSink(SharedHandle<Ledger> ledger) implements Sink<String>, SupportsCommitter<String> {
        @Override
        public SinkWriter<String> createWriter(WriterInitContext context) {
            int subtask = context.getTaskInfo().getIndexOfThisSubtask();
            ledger.get().dropOpen(subtask, context.getTaskInfo().getNumberOfParallelSubtasks());
            List<String> lines = new ArrayList<>();
            return new CommittingSinkWriter<String, String>() {
                @Override
                public void write(String line, Context unused) {
                    lines.add(line);
                }

                @Override
                public void flush(boolean endOfInput) {}

                @Override
                public List<String> prepareCommit() {
                    List<String> ids =
                            lines.isEmpty() ? List.of() : List.of(ledger.get().stage(subtask, lines));
                    lines.clear();
                    return ids;
                }

                @Override
                public void close() {}
            };
        }

        @Override
        public Committer<String> createCommitter(CommitterInitContext context) {
            return new Committer<>() {
                @Override
                public void commit(Collection<CommitRequest<String>> requests) throws IOException {
                    for (CommitRequest<String> request : requests) {
                        ledger.get().commit(request.getCommittable());
                    }
                }

                @Override
                public void close() {}
            };
        }

        @Override
        public SimpleVersionedSerializer<String> getCommittableSerializer() {
            return new SimpleVersionedSerializer<>() {
                @Override
                public int getVersion() {
                    return 1;
                }

                @Override
                public byte[] serialize(String id) {
                    return id.getBytes(StandardCharsets.UTF_8);
                }

                @Override
                public String deserialize(int version, byte[] bytes) {
                    return new String(bytes, StandardCharsets.UTF_8);
                }
            };
        }
    }
}
