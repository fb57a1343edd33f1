package dev.headrace.files;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.headrace.datastream.connector.BadInputException;
import dev.headrace.datastream.connector.Boundedness;
import dev.headrace.datastream.connector.ResumableReader;
import dev.headrace.datastream.connector.Source;
import dev.headrace.types.TypeInformation;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reads files, and the files below folders: those that are there when the job starts or, with {@link
 * FileSourceBuilder#monitorContinuously}, all that come. Each file is a split, read in order by one subtask, unless
 * {@link FileSourceBuilder#splitLargeFiles} says otherwise. A name that ends in {@code .gz} or {@code .deflate} is
 * decompressed.
 */
public final class FileSource<T> implements Source<T, FileSourceSplit> {
    private static final long serialVersionUID = 1L;

    private final StreamFormat<T> format;
    private final List<Path> paths;
    private final boolean splitLargeFiles;
    private final boolean inOrderOfTime;
    private final @Nullable Duration discoveryInterval;
    private transient @Nullable FolderWatch watch;

    private FileSource(FileSourceBuilder<T> builder) {
        format = builder.format;
        paths = builder.paths;
        splitLargeFiles = builder.splitLargeFiles;
        inOrderOfTime = builder.inOrderOfTime;
        discoveryInterval = builder.discoveryInterval;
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
        return discoveryInterval == null ? Boundedness.BOUNDED : Boundedness.CONTINUOUS_UNBOUNDED;
    }

    @Override
    public boolean readsSplitsInTurn() {
        return true;
    }

    @Override
    public boolean listsSplitsInOrderOfTime() {
        return inOrderOfTime;
    }

    @Override
    public boolean forgetsUnlistedSplits() {
        return true;
    }

    @Override
    public @Nullable Duration discoveryInterval() {
        return discoveryInterval;
    }

    @Override
    public List<FileSourceSplit> listSplits(int parallelism) throws IOException {
        if (discoveryInterval != null) {
            return discoverSplits(parallelism);
        }
        List<FileSourceSplit> splits = new ArrayList<>();
        for (FileListing.Found found : listFiles()) {
            splits.addAll(format.divide(found.whole(), splitLargeFiles ? parallelism : 1));
        }
        return splits;
    }

    @Override
    public List<FileSourceSplit> discoverSplits(int parallelism) throws IOException {
        return watch().splitsOf(listFiles(), splitLargeFiles ? parallelism : 1);
    }

    private FolderWatch watch() {
        if (watch == null) {
            watch = new FolderWatch(format, requireNonNull(discoveryInterval));
        }
        return watch;
    }

    private List<FileListing.Found> listFiles() throws IOException {
        List<FileListing.Found> files = new ArrayList<>();
        for (Path path : paths) {
            files.addAll(FileListing.of(path.toNioPath()));
        }
        return files;
    }

    @Override
    public String splitId(FileSourceSplit split) {
        return split.normalPath() + ":" + split.size() + ":" + split.modified() + ":" + split.start();
    }

    @Override
    public void checkSameInput(List<FileSourceSplit> listed, int parallelism) throws IOException {
        List<java.nio.file.Path> roots = paths.stream()
                .map(path -> path.toNioPath().toAbsolutePath().normalize())
                .toList();
        for (FileSourceSplit split : listed) {
            if (roots.stream().noneMatch(split.normalPath()::startsWith)) {
                throw new BadInputException(
                        "The checkpoint was taken on " + split.file() + ", and the source now reads " + paths + ".");
            }
        }
        if (discoveryInterval != null) {
            watch().resume(listed, listFiles());
            return;
        }
        for (FileSourceSplit split : listed) {
            split.checkUnchanged();
        }
        Set<java.nio.file.Path> known =
                listed.stream().map(FileSourceSplit::normalPath).collect(toSet());
        for (FileListing.Found found : listFiles()) {
            if (!known.contains(found.whole().normalPath())) {
                throw new BadInputException(found.whole().file() + " was not there when the checkpoint was taken.");
            }
        }
    }

    /** In stored bytes. The rest of a compressed file starts at no known one, so it counts whole. */
    @Override
    public long sizeOf(FileSourceSplit split) {
        boolean whole = split.size() < 0 || new StoredFile(split.file()).isCompressed();
        return whole ? split.size() : Math.max(0, split.storedEnd() - split.start());
    }

    @Override
    public ResumableReader<T, FileSourceSplit> open(FileSourceSplit split) throws IOException {
        // In a watched folder, another version of the file is a split of its own.
        if (split.begun() || discoveryInterval != null) {
            split.checkUnchanged();
        }
        return new FileSplitReader<>(split, format);
    }

    /** The settings of a {@link FileSource}. */
    public static final class FileSourceBuilder<T> {
        private final StreamFormat<T> format;
        private final List<Path> paths;
        private boolean splitLargeFiles;
        private boolean inOrderOfTime;
        private @Nullable Duration discoveryInterval;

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

        /**
         * Declares that the files follow each other in event time: by the order of the given paths, then by name, and in a
         * watched folder as they come. Windows then fire as the files are read, and not only in the last one.
         */
        public FileSourceBuilder<T> inOrderOfTime() {
            inOrderOfTime = true;
            return this;
        }

        /** Reads the files that exist when the job starts, and ends. This is the default. */
        public FileSourceBuilder<T> processStaticFileSet() {
            discoveryInterval = null;
            return this;
        }

        /** Looks for new files at this interval, for ever. A file is read once it has not changed for one interval. */
        public FileSourceBuilder<T> monitorContinuously(Duration interval) {
            if (interval.toMillis() < 1) {
                throw new IllegalArgumentException(
                        "The interval must be at least a millisecond, not " + interval + ".");
            }
            discoveryInterval = interval;
            return this;
        }

        public FileSource<T> build() {
            return new FileSource<>(this);
        }
    }
}
