package dev.headrace.datastream.remote;

import static java.util.Objects.requireNonNull;

import dev.headrace.datastream.connector.SplitReader;
import dev.headrace.datastream.eventtime.TimestampAssigner;
import dev.headrace.datastream.eventtime.Watermark;
import dev.headrace.datastream.eventtime.WatermarkOutput;
import dev.headrace.datastream.runtime.core.WatermarkValve;
import dev.headrace.datastream.spi.operator.Output;
import dev.headrace.memory.DataInputDeserializer;
import dev.headrace.memory.MalformedDataException;
import dev.headrace.network.Frame;
import dev.headrace.network.InputGate;
import dev.headrace.network.SpanningRecordDeserializer;
import dev.headrace.network.remote.RemotePartition;
import dev.headrace.network.remote.Subscription;
import dev.headrace.types.InvalidTypesException;
import dev.headrace.types.TypeSerializer;
import dev.headrace.types.TypeSerializerSnapshot;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import org.jspecify.annotations.Nullable;

/** Reads every {@code readers}-th channel of a published stream. It holds one use of the {@link SharedNetwork}. */
final class RemoteReader<T> implements SplitReader<T> {
    private final CompletableFuture<RemotePartition> request;
    private final String subject;
    private final int index;
    private final int readers;
    private final List<Subscription> subscriptions = new ArrayList<>();
    private TypeSerializer<T> serializer;
    private @Nullable WatermarkOutput watermarks;
    private @Nullable InputGate gate;
    private @Nullable WatermarkValve valve;
    private @Nullable SpanningRecordDeserializer frames;
    private long timestamp;
    // The network thread completes it, and only the reader replaces it.
    private volatile CompletableFuture<?> arrival = new CompletableFuture<>();

    RemoteReader(
            CompletableFuture<RemotePartition> request,
            String subject,
            TypeSerializer<T> serializer,
            int index,
            int readers) {
        this.request = request;
        this.subject = subject;
        this.serializer = serializer;
        this.index = index;
        this.readers = readers;
    }

    @Override
    public void sendWatermarksTo(WatermarkOutput output) {
        watermarks = output;
    }

    @Override
    public boolean advance() throws IOException, InterruptedException {
        return (frames != null && nextRecord(frames)) || advanceToNextBuffer();
    }

    /** Takes one buffer at most, so that the task gets its turn even if there are only events. */
    private boolean advanceToNextBuffer() throws IOException, InterruptedException {
        if (gate == null) {
            if (!request.isDone()) {
                return false;
            }
            gate = subscribe();
        }
        // Before the poll, so that whatever the poll misses completes this one.
        arrival = new CompletableFuture<>();
        frames = gate.poll();
        if (frames == null) {
            return false;
        }
        wake();
        if (frames.isEnded()) {
            requireNonNull(valve).watermark(frames.channelIndex(), Long.MAX_VALUE);
            subscriptions.get(frames.channelIndex()).confirm();
        }
        return nextRecord(frames);
    }

    private boolean nextRecord(SpanningRecordDeserializer channel) throws IOException {
        int kind = channel.nextFrame();
        while (kind == Frame.EVENT) {
            handleEvent(channel);
            kind = channel.nextFrame();
        }
        timestamp = kind == Frame.TIMESTAMPED_RECORD ? channel.readTimestamp() : TimestampAssigner.NO_TIMESTAMP;
        return kind != Frame.NONE;
    }

    private void handleEvent(SpanningRecordDeserializer channel) throws IOException {
        byte tag = channel.readByte();
        long value = channel.readLong();
        switch (tag) {
            case LinkEvents.WATERMARK -> requireNonNull(valve).watermark(channel.channelIndex(), value);
            case LinkEvents.IDLE -> requireNonNull(valve).idle(channel.channelIndex(), value != 0);
            default -> throw new MalformedDataException(subject + " has an event with the unknown tag " + tag + ".");
        }
    }

    private InputGate subscribe() throws IOException, InterruptedException {
        RemotePartition partition;
        try {
            partition = request.get();
        } catch (ExecutionException e) {
            throw SharedNetwork.failureOf(e);
        }
        int published = partition.subpartitionCount();
        if (published < readers) {
            throw new IOException("%s has %d channels, too few for %d readers; use withReaders(%d)."
                    .formatted(subject, published, readers, published));
        }
        serializer = readerFor(partition.description());
        int channels = (published - index + readers - 1) / readers;
        valve = new WatermarkValve(channels, new SplitTime(requireNonNull(watermarks)));
        InputGate opened = new InputGate(channels, this::wake);
        for (int channel = 0; channel < channels; channel++) {
            subscriptions.add(partition.subscribe(index + channel * readers, opened.channel(channel)));
        }
        return opened;
    }

    private TypeSerializer<T> readerFor(byte[] snapshot) throws IOException {
        ClassLoader loader = Thread.currentThread().getContextClassLoader();
        try {
            return serializer.readerFor(
                    TypeSerializerSnapshot.readVersionedSnapshot(new DataInputDeserializer(snapshot), loader));
        } catch (InvalidTypesException | MalformedDataException e) {
            throw new IOException(
                    "The records of " + subject + " are not of the type that this job reads. " + e.getMessage(), e);
        }
    }

    private void wake() {
        arrival.complete(null);
    }

    @Override
    public T current() throws IOException {
        return requireNonNull(frames).readRecord(serializer);
    }

    @Override
    public long currentTimestamp() {
        return timestamp;
    }

    @Override
    public @Nullable CompletableFuture<?> whenAvailable() {
        if (gate == null) {
            return request;
        }
        return gate.isFinished() ? null : arrival;
    }

    @Override
    public void close() {
        request.cancel(false);
        subscriptions.forEach(Subscription::close);
        if (gate != null) {
            gate.close();
        }
        SharedNetwork.release();
    }

    /** Passes the channels' combined time on to the split. */
    private record SplitTime(WatermarkOutput split) implements Output<Object> {
        @Override
        public void collect(Object value, long timestamp) {
            throw new IllegalStateException("Only time passes through a valve.");
        }

        @Override
        public void watermark(long time) {
            split.emitWatermark(new Watermark(time));
        }

        @Override
        public void idle(boolean idle) {
            if (idle) {
                split.markIdle();
            } else {
                split.markActive();
            }
        }
    }
}
