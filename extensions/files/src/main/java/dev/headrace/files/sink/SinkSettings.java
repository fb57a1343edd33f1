package dev.headrace.files.sink;

import dev.headrace.files.Path;
import java.io.Serializable;

/** All that a {@link FileSink} was built with. */
record SinkSettings<T>(
        Path folder,
        Encoder<T> encoder,
        BucketAssigner<T, String> assigner,
        RollingPolicy<T, String> policy,
        OutputFileConfig naming,
        long bucketCheckMillis)
        implements Serializable {}
