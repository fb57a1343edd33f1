package dev.headrace.datastream.runtime.embedded;

import dev.headrace.datastream.config.ExecutionConfig;
import dev.headrace.datastream.job.SuppressRestartsException;
import dev.headrace.datastream.runtime.storage.StoragePath;
import dev.headrace.datastream.spi.state.Marks;
import dev.headrace.datastream.spi.storage.Upload;
import dev.headrace.network.RecordWriter;
import dev.headrace.serializers.BinaryCodec;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.TypeSerializer;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.TreeSet;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Keeps collected results beside the job's checkpoints until they have been read, so that a later run gives the rest.
 *
 * <p>Results are numbered. Those of one checkpoint are a file named by the number of the first, with their schema beside it.
 * The checkpoint holds only the folder's id and the number of the next result, and the name of an empty file says how many
 * have been read. That is noted when the reader waits or closes and at each checkpoint, so only a killed process gives a
 * result twice.
 *
 * <p><b>Thread:</b> one task writes, and any thread reads.
 */
final class KeptResults<T> {
    private static final String READ = "read-";
    private static final String SCHEMA = ".schema";

    private final BinaryCodec<T> codec;
    private final StoragePath parent;
    private long id = ThreadLocalRandom.current().nextLong();
    private volatile StoragePath folder;
    // Whether this process has been given what earlier ones left.
    private boolean replayed;

    // The task's.
    private long written;
    private long firstInFile;
    private @Nullable Upload file;
    private DataOutputStream values = new DataOutputStream(OutputStream.nullOutputStream());

    private final AtomicLong read = new AtomicLong();
    // Guarded by this.
    private long noted;
    private long sealed;

    KeptResults(TypeInformation<T> type, ExecutionConfig config, StoragePath parent) {
        codec = BinaryCodec.of(type, config.getSerializerConfig());
        this.parent = parent;
        folder = parent.resolve(Long.toHexString(id));
    }

    /** An attempt begins. It goes back to the restored checkpoint, has the next ones name its place, and writes out
     * what an earlier process left unread. */
    void resume(Marks marks, RecordWriter reader, TypeSerializer<T> serializer) throws IOException {
        goBack(marks.highest("results", id), marks.highest("results written", 0));
        marks.keep("results", () -> id);
        marks.keep("results written", () -> written);
        // Without the lock, which the reader needs while the replay waits for it.
        if (!replayed) {
            NavigableSet<Long> files = numbers("");
            for (long first : files) {
                replay(first, Objects.requireNonNullElse(files.higher(first), written), reader, serializer);
            }
            replayed = true;
        }
    }

    private synchronized void goBack(long folderId, long count) throws IOException {
        id = folderId;
        written = count;
        sealed = count;
        folder = parent.resolve(Long.toHexString(id)).makeWritable();
        for (long first : numbers("").tailSet(count, true)) {
            delete(first);
        }
        if (!replayed) {
            NavigableSet<Long> files = numbers("");
            NavigableSet<Long> notes = numbers(READ);
            noted = notes.isEmpty() ? 0 : notes.last();
            read.set(Math.min(count, Math.max(files.isEmpty() ? count : files.first(), noted)));
            noteRead();
        }
    }

    private void replay(long first, long end, RecordWriter reader, TypeSerializer<T> serializer) throws IOException {
        try (DataInputStream source = new DataInputStream(
                        new BufferedInputStream(folder.resolve("" + first).read()));
                InputStream schema = folder.resolve(first + SCHEMA).read()) {
            BinaryCodec<T> stored = codec.accept(schema.readAllBytes());
            for (long number = first; number < end; number++) {
                byte[] bytes = source.readNBytes(source.readInt());
                if (number >= read.get()) {
                    reader.emit(stored.fromBytes(bytes), serializer, 0);
                }
            }
        } catch (IOException | RuntimeException e) {
            throw new SuppressRestartsException(
                    "The results that an earlier run left unread in %s cannot be read: %s. Remove that folder to do without them."
                            .formatted(folder, e),
                    e);
        }
    }

    void add(T result) throws IOException {
        if (file == null) {
            firstInFile = written;
            file = folder.resolve("" + written).create();
            values = new DataOutputStream(new BufferedOutputStream(file));
        }
        byte[] bytes = codec.toBytes(result);
        values.writeInt(bytes.length);
        values.write(bytes);
        written++;
    }

    /** Makes what has been added outlast a crash, before the checkpoint that covers it. */
    void seal() throws IOException {
        if (file != null) {
            values.flush();
            file.finish();
            close();
            try (Upload schema = folder.resolve(firstInFile + SCHEMA).create()) {
                schema.write(codec.snapshot());
                schema.finish();
            }
        }
        synchronized (this) {
            sealed = written;
            noteRead();
        }
    }

    void close() throws IOException {
        Upload open = file;
        file = null;
        if (open != null) {
            open.close();
        }
    }

    void oneWasRead() {
        read.incrementAndGet();
    }

    /** Notes how many have been read, and removes the files that hold no others. */
    synchronized void noteRead() throws IOException {
        long count = read.get();
        if (count == noted) {
            return;
        }
        // A reader often closes because it was interrupted, which would make the store fail.
        boolean interrupted = Thread.interrupted();
        try {
            note(count);
        } catch (NoSuchFileException finished) {
            // The job has finished meanwhile.
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
        noted = count;
    }

    private void note(long count) throws IOException {
        List<String> names = folder.list();
        if (names.isEmpty()) {
            // Nothing is kept, as after the job has finished.
            return;
        }
        folder.resolve(READ + count).putIfAbsent();
        for (long earlier : numbers(names, READ)) {
            if (earlier != count) {
                folder.resolve(READ + earlier).delete();
            }
        }
        NavigableSet<Long> files = numbers(names, "");
        for (long first : files.headSet(count)) {
            if (Objects.requireNonNullElse(files.higher(first), sealed) <= count) {
                delete(first);
            }
        }
    }

    private void delete(long first) throws IOException {
        folder.resolve("" + first).delete();
        folder.resolve(first + SCHEMA).delete();
    }

    private NavigableSet<Long> numbers(String prefix) throws IOException {
        return numbers(folder.list(), prefix);
    }

    private static NavigableSet<Long> numbers(List<String> names, String prefix) {
        NavigableSet<Long> numbers = new TreeSet<>();
        for (String name : names) {
            if (name.matches(prefix + "(0|[1-9][0-9]{0,17})")) {
                numbers.add(Long.parseLong(name.substring(prefix.length())));
            }
        }
        return numbers;
    }
}
