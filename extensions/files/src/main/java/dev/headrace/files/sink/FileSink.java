package dev.headrace.files.sink;

import static java.util.Objects.requireNonNull;

import dev.headrace.datastream.connector.Committer;
import dev.headrace.datastream.connector.CommitterInitContext;
import dev.headrace.datastream.connector.SimpleVersionedSerializer;
import dev.headrace.datastream.connector.Sink;
import dev.headrace.datastream.connector.SinkWriter;
import dev.headrace.datastream.connector.StatefulSinkWriter;
import dev.headrace.datastream.connector.SupportsCommitter;
import dev.headrace.datastream.connector.SupportsWriterState;
import dev.headrace.datastream.connector.WriterInitContext;
import dev.headrace.files.Path;
import java.io.IOException;
import java.util.Collection;
import java.util.List;

/**
 * Writes records into files below a folder, exactly once. A file's name starts with a dot until the rolling policy has
 * ended it and a checkpoint covers it. A job without checkpoints commits each file as it ends.
 */
@SuppressWarnings("exports") // What it stores is opaque to callers.
public final class FileSink<T> implements Sink<T>, SupportsCommitter<StagedFile>, SupportsWriterState<T, WriterState> {
    private static final long serialVersionUID = 1L;

    private final SinkSettings<T> settings;

    private FileSink(SinkSettings<T> settings) {
        this.settings = settings;
    }

    public static <T> DefaultRowFormatBuilder<T> forRowFormat(Path folder, Encoder<T> encoder) {
        return new DefaultRowFormatBuilder<>(folder, encoder);
    }

    public static <T> DefaultRowFormatBuilder<T> forRowFormat(java.nio.file.Path folder, Encoder<T> encoder) {
        return forRowFormat(Path.of(folder), encoder);
    }

    @Override
    public SinkWriter<T> createWriter(WriterInitContext context) throws IOException {
        return restoreWriter(context, List.of());
    }

    @Override
    public StatefulSinkWriter<T, WriterState> restoreWriter(
            WriterInitContext context, Collection<WriterState> recoveredState) throws IOException {
        return new PartWriter<>(settings, context, recoveredState);
    }

    @Override
    public SimpleVersionedSerializer<WriterState> getWriterStateSerializer() {
        return new StoredForms(settings.folder().toNioPath()).writerState;
    }

    @Override
    public Committer<StagedFile> createCommitter(CommitterInitContext context) {
        return new PartCommitter();
    }

    @Override
    public SimpleVersionedSerializer<StagedFile> getCommittableSerializer() {
        return new StoredForms(settings.folder().toNioPath()).stagedFile;
    }

    /** The settings of a {@link FileSink}. */
    public static final class DefaultRowFormatBuilder<T> {
        private final Path folder;
        private final Encoder<T> encoder;
        private BucketAssigner<T, String> assigner = new DateTimeBucketAssigner<>();
        private RollingPolicy<T, String> policy = DefaultRollingPolicy.builder().build();
        private OutputFileConfig naming = OutputFileConfig.builder().build();
        private long bucketCheckMillis = 60_000;

        private DefaultRowFormatBuilder(Path folder, Encoder<T> encoder) {
            this.folder = requireNonNull(folder, "folder");
            this.encoder = requireNonNull(encoder, "encoder");
        }

        /** The default is a {@link DateTimeBucketAssigner}. */
        public DefaultRowFormatBuilder<T> withBucketAssigner(BucketAssigner<T, String> bucketAssigner) {
            assigner = requireNonNull(bucketAssigner, "bucketAssigner");
            return this;
        }

        /** The default is a {@link DefaultRollingPolicy}. */
        public DefaultRowFormatBuilder<T> withRollingPolicy(RollingPolicy<T, String> rollingPolicy) {
            policy = requireNonNull(rollingPolicy, "rollingPolicy");
            return this;
        }

        public DefaultRowFormatBuilder<T> withOutputFileConfig(OutputFileConfig config) {
            naming = requireNonNull(config, "config");
            return this;
        }

        /** How often the rolling policy is asked about the time. The default is a minute. */
        public DefaultRowFormatBuilder<T> withBucketCheckInterval(long millis) {
            if (millis < 1) {
                throw new IllegalArgumentException("The bucket check interval must be above zero, not " + millis + ".");
            }
            bucketCheckMillis = millis;
            return this;
        }

        public FileSink<T> build() {
            return new FileSink<>(new SinkSettings<>(folder, encoder, assigner, policy, naming, bucketCheckMillis));
        }
    }
}
