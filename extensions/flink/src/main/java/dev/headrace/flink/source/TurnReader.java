package dev.headrace.flink.source;

import dev.headrace.datastream.spi.host.HostedChain;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.flink.api.connector.source.ReaderOutput;
import org.apache.flink.api.connector.source.SourceEvent;
import org.apache.flink.api.connector.source.SourceReader;
import org.apache.flink.core.io.InputStatus;

/** Gives the chain behind it turns, once the first splits are there: before that it would seem idle, or finished. */
final class TurnReader implements SourceReader<Turn, Parcel>, Turn {
    private final ClassLoader loader;
    private final List<Parcel> arrived = new ArrayList<>();
    private CompletableFuture<Void> available = new CompletableFuture<>();
    private HostedChain.SourceStatus status = HostedChain.SourceStatus.DRY;
    private boolean dealt;

    TurnReader(ClassLoader loader) {
        this.loader = loader;
    }

    @Override
    public void start() {}

    @Override
    public InputStatus pollNext(ReaderOutput<Turn> output) {
        if (available.isDone()) {
            available = new CompletableFuture<>();
        }
        if (dealt) {
            output.collect(this);
        }
        return switch (status) {
            case MORE -> InputStatus.MORE_AVAILABLE;
            case DRY -> InputStatus.NOTHING_AVAILABLE;
            case ENDED -> InputStatus.END_OF_INPUT;
        };
    }

    @Override
    public List<Serializable> takeSplits() throws IOException, ClassNotFoundException {
        List<Serializable> splits = new ArrayList<>();
        for (Parcel parcel : arrived) {
            splits.add(parcel.open(loader));
        }
        arrived.clear();
        return splits;
    }

    @Override
    public void end(HostedChain.SourceStatus outcome) {
        status = outcome;
    }

    @Override
    public void wake() {
        available.complete(null);
    }

    @Override
    public CompletableFuture<Void> isAvailable() {
        return available;
    }

    @Override
    public void addSplits(List<Parcel> parcels) {
        arrived.addAll(parcels);
        wake();
    }

    @Override
    public void handleSourceEvents(SourceEvent event) {
        dealt = true;
        wake();
    }

    @Override
    public List<Parcel> snapshotState(long checkpointId) {
        return List.copyOf(arrived);
    }

    @Override
    public void notifyNoMoreSplits() {}

    @Override
    public void close() {}

    /** Tells a reader that it has all the splits that are known so far. */
    record Dealt() implements SourceEvent {}
}
