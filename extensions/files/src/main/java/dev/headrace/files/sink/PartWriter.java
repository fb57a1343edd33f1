package dev.headrace.files.sink;

import static java.util.Objects.requireNonNull;

import dev.headrace.datastream.connector.CommittingSinkWriter;
import dev.headrace.datastream.connector.ProcessingTimeService;
import dev.headrace.datastream.connector.SinkWriter;
import dev.headrace.datastream.connector.StatefulSinkWriter;
import dev.headrace.datastream.connector.WriterInitContext;
import dev.headrace.datastream.state.CheckpointListener;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One subtask's files, one open per bucket. Their names hold an id of this writer alone, so none is ever used twice. */
final class PartWriter<T>
        implements CommittingSinkWriter<T, StagedFile>,
                StatefulSinkWriter<T, WriterState>,
                CheckpointListener,
                BucketAssigner.Context {
    private static final int LARGEST_BUFFER = 64 << 10;
    private static final int ALL_BUFFERS = 8 << 20;

    private final SinkSettings<T> settings;
    private final WriterInitContext context;
    private final ProcessingTimeService clock;
    private final Path folder;
    private final Home home;
    private final Claim claim;
    private final Map<String, PartFile> openByBucket = new HashMap<>();
    private final List<StagedFile> rolled = new ArrayList<>();
    // The hidden files begun since the last checkpoint, which nothing else knows of, and those begun before.
    private final List<Path> unknown = new ArrayList<>();
    private final List<Path> known = new ArrayList<>();
    private long nextPart;
    private int allowance = LARGEST_BUFFER;
    private boolean snapshotted;
    private boolean checkpointed;
    private long now;
    private SinkWriter.@Nullable Context record;

    PartWriter(SinkSettings<T> settings, WriterInitContext context, Collection<WriterState> restored)
            throws IOException {
        this.settings = settings;
        this.context = context;
        clock = context.getProcessingTimeService();
        folder = settings.folder().toNioPath().toAbsolutePath();
        try {
            Folders.create(folder);
        } catch (IOException e) {
            throw new IOException("The folder " + folder + " cannot be made: " + e, e);
        }
        Leftovers.clear(folder, Leftovers.startingPoint(context), restored);
        home = Home.at(folder);
        claim = Claim.forNewWriter(folder);
        scheduleBucketCheck();
    }

    @Override
    public void write(T element, SinkWriter.Context about) throws IOException {
        record = about;
        now = clock.getCurrentProcessingTime();
        String bucketId = requireNonNull(settings.assigner().getBucketId(element, this), "The bucket id is null.");
        PartFile part = openByBucket.get(bucketId);
        if (part == null || settings.policy().shouldRollOnEvent(part, element)) {
            part = replace(bucketId, part);
        }
        settings.encoder().encode(element, part);
        part.endRecord(now, allowance);
    }

    private PartFile replace(String bucketId, @Nullable PartFile full) throws IOException {
        if (full != null) {
            roll(full);
            context.requestCommit();
        }
        OutputFileConfig naming = settings.naming();
        // Padded, so that a writer's files sort in the order in which they were written.
        String name = String.format(
                Locale.ROOT,
                "%s-%s-%010d%s",
                naming.getPartPrefix(),
                claim.writer(),
                nextPart++,
                naming.getPartSuffix());
        PartFile part =
                new PartFile(bucketId, Folders.ofBucket(folder, bucketId).resolve(name), now);
        unknown.add(part.hidden());
        openByBucket.put(bucketId, part);
        allowance = Math.min(LARGEST_BUFFER, ALL_BUFFERS / openByBucket.size());
        settings.encoder().beginFile(part);
        return part;
    }

    private void roll(PartFile part) throws IOException {
        rolled.add(part.sync(home));
        openByBucket.remove(part.getBucketId());
    }

    private void scheduleBucketCheck() {
        long start = clock.getCurrentProcessingTime();
        long due = start + Math.min(settings.bucketCheckMillis(), Long.MAX_VALUE - start);
        var unused = clock.registerTimer(due, time -> checkBuckets());
    }

    private void checkBuckets() throws IOException {
        long time = clock.getCurrentProcessingTime();
        for (PartFile part : List.copyOf(openByBucket.values())) {
            if (settings.policy().shouldRollOnProcessingTime(part, time)
                    || (!context.isCheckpointingEnabled() && settings.policy().shouldRollOnCheckpoint(part))) {
                roll(part);
            }
        }
        if (!rolled.isEmpty()) {
            context.requestCommit();
        }
        scheduleBucketCheck();
    }

    @Override
    public void flush(boolean endOfInput) throws IOException {
        for (PartFile part : List.copyOf(openByBucket.values())) {
            if (endOfInput || settings.policy().shouldRollOnCheckpoint(part)) {
                roll(part);
            }
        }
    }

    @Override
    public Collection<StagedFile> prepareCommit() {
        unknown.removeIf(Files::notExists);
        known.removeIf(Files::notExists);
        List<StagedFile> staged = List.copyOf(rolled);
        rolled.clear();
        return staged;
    }

    @Override
    public List<WriterState> snapshotState(long checkpointId) throws IOException {
        if (!snapshotted) {
            claim.addNote(Leftovers.startingPoint(context));
            snapshotted = true;
        }
        List<StagedFile> unfinished = new ArrayList<>();
        for (PartFile part : openByBucket.values()) {
            unfinished.add(part.sync(home));
        }
        known.addAll(unknown);
        unknown.clear();
        return List.of(new WriterState(claim.writer(), nextPart, unfinished));
    }

    @Override
    public void notifyCheckpointComplete(long checkpointId) throws IOException {
        if (snapshotted && !checkpointed) {
            claim.addNote(Leftovers.CHECKPOINTED);
            checkpointed = true;
        }
    }

    @Override
    public void close() throws IOException {
        try (claim) {
            for (Path file : unknown) {
                Files.deleteIfExists(file);
            }
            if (known.stream().allMatch(Files::notExists)) {
                claim.delete();
            }
        }
    }

    @Override
    public long currentProcessingTime() {
        return now;
    }

    @Override
    public long currentWatermark() {
        return requireNonNull(record).currentWatermark();
    }

    @Override
    public @Nullable Long timestamp() {
        return requireNonNull(record).timestamp();
    }
}
