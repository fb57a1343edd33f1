package dev.headrace.files;

import dev.headrace.datastream.connector.Boundedness;
import dev.headrace.datastream.connector.Source;
import dev.headrace.datastream.connector.SplitReader;
import dev.headrace.types.TypeInformation;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Reads files, and the files below folders, as they are when the job starts. Each file is a split, read in order by
 * one subtask, unless {@link FileSourceBuilder#splitLargeFiles} says otherwise. A name that ends in {@code .gz} or {@code .deflate} is
 * decompressed.
 */
public final class FileSource<T> implements Source<T, FileSourceSplit> {
    private static final long serialVersionUID = 1L;

    private final StreamFormat<T> format;
    private final List<Path> paths;
    private final boolean splitLargeFiles;

    private FileSource(FileSourceBuilder<T> builder) {
        format = builder.format;
        paths = builder.paths;
        splitLargeFiles = builder.splitLargeFiles;
    }

    public static <T> FileSourceBuilder<T> forRecordStreamFormat(StreamFormat<T> format, Path... paths) {
        return new FileSourceBuilder<>(format, List.of(paths));
    }

    public static <T> FileSourceBuilder<T> forRecordStreamFormat(StreamFormat<T> format, java.nio.file.Path... paths) {
        return new FileSourceBuilder<>(
                format, Arrays.stream(paths).map(Path::of).toList());
    }

    @Override
    public TypeInformation<T> getProducedType() {
        return format.getProducedType();
    }

    @Override
    public Boundedness getBoundedness() {
        return Boundedness.BOUNDED;
    }

    @Override
    public List<FileSourceSplit> listSplits(int parallelism) throws IOException {
        List<FileSourceSplit> splits = new ArrayList<>();
        for (Path path : paths) {
            for (java.nio.file.Path file : FileListing.of(path.toNioPath())) {
                FileSourceSplit whole = FileSourceSplit.whole(file);
                boolean divide = splitLargeFiles && format.canSplitAtLineFeeds() && !whole.isCompressed();
                splits.addAll(divide ? LineFeeds.split(file, parallelism) : List.of(whole));
            }
        }
        return splits;
    }

    @Override
    public SplitReader<T> open(FileSourceSplit split) throws IOException {
        return format.open(split);
    }

    /** The settings of a {@link FileSource}. */
    public static final class FileSourceBuilder<T> {
        private final StreamFormat<T> format;
        private final List<Path> paths;
        private boolean splitLargeFiles;

        private FileSourceBuilder(StreamFormat<T> format, List<Path> paths) {
            if (paths.isEmpty()) {
                throw new IllegalArgumentException("A file source needs at least one path.");
            }
            this.format = format;
            this.paths = paths;
        }

        /**
         * Lets all subtasks share a file of 2 MB or more. Its records then no longer arrive in the file's order, so this
         * is for jobs whose result does not depend on it.
         */
        public FileSourceBuilder<T> splitLargeFiles() {
            splitLargeFiles = true;
            return this;
        }

        /** Reads the files that exist when the job starts, and ends. This is the default. */
        public FileSourceBuilder<T> processStaticFileSet() {
            return this;
        }

        public FileSource<T> build() {
            return new FileSource<>(this);
        }
    }
}
