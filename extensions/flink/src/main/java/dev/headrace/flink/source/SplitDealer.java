package dev.headrace.flink.source;

import dev.headrace.datastream.job.JobExecutionException;
import dev.headrace.datastream.spi.host.SplitLedger;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.api.connector.source.SplitEnumerator;
import org.apache.flink.api.connector.source.SplitEnumeratorContext;
import org.apache.flink.api.connector.source.SplitsAssignment;
import org.apache.flink.runtime.execution.SuppressRestartsException;
import org.jspecify.annotations.Nullable;

/**
 * Lists and discovers a source's splits in the JobManager, and deals them to the subtasks in turn.
 *
 * <p><b>Thread:</b> Flink's coordinator. The ledger is lent to Flink's worker until it is ready.
 */
final class SplitDealer<S extends Serializable> implements SplitEnumerator<Parcel, Dealings> {
    private final String name;
    private final String submission;
    private final SplitLedger<S> ledger;
    private final @Nullable Duration discoveryInterval;
    private final Dealings from;
    private final SplitEnumeratorContext<Parcel> context;
    private final List<Parcel> undealt;
    private boolean ready;

    SplitDealer(
            String name,
            String submission,
            SplitLedger<S> ledger,
            boolean batch,
            Dealings from,
            SplitEnumeratorContext<Parcel> context) {
        this.name = name;
        this.submission = submission;
        this.ledger = ledger;
        this.from = from;
        this.context = context;
        discoveryInterval = batch ? null : ledger.source().discoveryInterval();
        undealt = new ArrayList<>(from.undealt());
    }

    @Override
    public void start() {
        int parallelism = context.currentParallelism();
        context.callAsync(() -> listOrRestore(parallelism), (splits, failure) -> {
            if (failure != null) {
                throw new SuppressRestartsException(
                        new JobExecutionException("Operator \"" + name + "\" cannot start: " + failure, failure));
            }
            ready = true;
            add(splits);
            context.registeredReaders().keySet().forEach(this::addReader);
            if (discoveryInterval != null) {
                long millis = Math.max(1, discoveryInterval.toMillis());
                context.callAsync(() -> ledger.discover(parallelism), this::discovered, millis, millis);
            }
        });
    }

    private List<S> listOrRestore(int parallelism) throws IOException {
        if (from.ledger().isEmpty()) {
            return ledger.list(parallelism);
        }
        ledger.restore(from.ledger(), !from.submission().equals(submission));
        return List.of();
    }

    private void discovered(List<S> found, @Nullable Throwable failure) {
        if (failure != null) {
            throw new JobExecutionException(
                    "Operator \"" + name + "\" cannot look for new splits: " + failure, failure);
        }
        add(ledger.addNew(found));
    }

    /** These are the last in the ledger. */
    private void add(List<S> splits) {
        long number = ledger.dealt() - splits.size();
        try {
            for (S split : splits) {
                undealt.add(Parcel.of((int) (number++ % Integer.MAX_VALUE), split));
            }
        } catch (IOException e) {
            throw new UncheckedIOException("A split of \"" + name + "\" cannot be sent to its subtask: " + e, e);
        }
        deal();
    }

    private void deal() {
        Map<Integer, List<Parcel>> bySubtask = new HashMap<>();
        undealt.removeIf(parcel -> {
            int subtask = parcel.number() % context.currentParallelism();
            return context.registeredReaders().containsKey(subtask)
                    && bySubtask
                            .computeIfAbsent(subtask, absent -> new ArrayList<>())
                            .add(parcel);
        });
        if (!bySubtask.isEmpty()) {
            context.assignSplits(new SplitsAssignment<>(bySubtask));
        }
    }

    @Override
    public void addReader(int subtask) {
        if (ready) {
            deal();
            context.sendEventToSourceReader(subtask, new TurnReader.Dealt());
        }
    }

    @Override
    public void addSplitsBack(List<Parcel> parcels, int subtask) {
        undealt.addAll(parcels);
    }

    @Override
    public void handleSplitRequest(int subtask, @Nullable String host) {}

    @Override
    public Dealings snapshotState(long checkpointId) throws IOException {
        return ready ? new Dealings(submission, ledger.store(), List.copyOf(undealt)) : from;
    }

    /** Flink does not say why. Only our own sources come here with an {@code onJobEnd}, and use it to let go. */
    @Override
    public void close() {
        ledger.source().onJobEnd(new JobExecutionException("The job has ended or is being restarted.", null));
    }
}
