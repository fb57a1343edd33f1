package dev.headrace.datastream.runtime.storage;

import dev.headrace.datastream.config.ReadableConfig;
import dev.headrace.datastream.job.InvalidProgramException;
import dev.headrace.datastream.spi.storage.ObjectStore;
import dev.headrace.datastream.spi.storage.ObjectStoreProvider;
import dev.headrace.datastream.spi.storage.Upload;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.ServiceLoader;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** An object or a folder in a store. Its {@code toString} is what users pass and get. */
public final class StoragePath {
    private static final Pattern IN_BUCKET = Pattern.compile("([A-Za-z][A-Za-z0-9+.-]+)://([^/]*)(.*)");

    /** For the tests of this module, which cannot declare a service. */
    static volatile List<ObjectStoreProvider> undeclaredProviders = List.of();

    private final ObjectStore store;
    // Such as s3://bucket/. Empty on a disk.
    private final String bucket;
    private final String key;

    private StoragePath(ObjectStore store, String bucket, String key) {
        this.store = store;
        this.bucket = bucket;
        this.key = key;
    }

    /** Takes a path, a {@code file:} URI, or a location in a store that has a provider. */
    public static StoragePath parse(String location, ReadableConfig settings) throws IOException {
        String text = location.strip();
        if (text.regionMatches(true, 0, "file:", 0, 5)) {
            try {
                return of(Path.of(URI.create(text)));
            } catch (IllegalArgumentException notEscaped) {
                // Often made by putting file:// before a path, spaces and all.
                return of(Path.of(text.substring(5).replaceFirst("^//", "")));
            }
        }
        Matcher parts = IN_BUCKET.matcher(text);
        if (!parts.matches()) {
            return of(Path.of(text));
        }
        ObjectStoreProvider provider = providerOf(parts.group(1));
        return new StoragePath(
                provider.open(parts.group(2), settings),
                provider.scheme() + "://" + parts.group(2) + "/",
                parts.group(3).replaceAll("/+", "/").replaceAll("^/|/$", ""));
    }

    private static ObjectStoreProvider providerOf(String scheme) {
        List<ObjectStoreProvider> providers = new ArrayList<>(undeclaredProviders);
        ServiceLoader.load(ObjectStoreProvider.class).forEach(providers::add);
        for (ObjectStoreProvider provider : providers) {
            if (provider.scheme().equalsIgnoreCase(scheme)) {
                return provider;
            }
        }
        throw new InvalidProgramException(
                ("No library of this job keeps checkpoints and savepoints under \"%s://\". Give"
                                + " a path or a file: URI on a mounted file system, or add an ObjectStoreProvider for it.")
                        .formatted(scheme));
    }

    public static StoragePath of(Path path) {
        return of(path, true);
    }

    static StoragePath of(Path path, boolean durable) {
        return new StoragePath(new DiskStore(path.toAbsolutePath().normalize(), durable), "", "");
    }

    public StoragePath resolve(String name) {
        return new StoragePath(store, bucket, asFolder() + name);
    }

    StoragePath parent() {
        Path file = file();
        return file != null
                ? of(file.resolve(".."))
                : new StoragePath(store, bucket, key.substring(0, Math.max(0, key.lastIndexOf('/'))));
    }

    boolean isNamed(String name) {
        Path file = file();
        return file != null ? file.endsWith(name) : ("/" + key).endsWith("/" + name);
    }

    private String asFolder() {
        return key.isEmpty() ? "" : key + "/";
    }

    public Upload create() throws IOException {
        return store.create(key);
    }

    InputStream read(long offset, long length) throws IOException {
        return store.read(key, offset, length);
    }

    public InputStream read() throws IOException {
        return read(0, Long.MAX_VALUE);
    }

    public boolean putIfAbsent(byte... bytes) throws IOException {
        return store.putIfAbsent(key, bytes);
    }

    /** What is below this folder, each as {@link #resolve} takes it. */
    public List<String> list() throws IOException {
        String folder = asFolder();
        return store.list(folder).stream()
                .map(found -> found.substring(folder.length()))
                .toList();
    }

    public void delete() throws IOException {
        store.delete(key);
    }

    boolean exists() throws IOException {
        try {
            read(0, 1).close();
            return true;
        } catch (NoSuchFileException e) {
            return false;
        }
    }

    /** This folder, ready for objects. Throws if it takes none. */
    public StoragePath makeWritable() throws IOException {
        if (!(store instanceof DiskStore disk)) {
            StoragePath probe = resolve(".probe");
            probe.putIfAbsent();
            probe.delete();
            return this;
        }
        Path folder = disk.fileOf(key);
        disk.makeFolder(folder, null);
        if (!Files.isWritable(folder)) {
            throw new AccessDeniedException(folder.toString());
        }
        return of(folder);
    }

    /** Null unless this is on a disk. */
    @Nullable
    Path file() {
        return store instanceof DiskStore disk ? disk.fileOf(key) : null;
    }

    /**
     * Stores a file that never changes as a hard link, if that is possible. Its name lasts once another object in the same
     * folder has been stored.
     */
    boolean linkTo(@Nullable Path existing, boolean synced) throws IOException {
        if (existing == null || !(store instanceof DiskStore disk) || !FileCalls.link(existing, disk.fileOf(key))) {
            return false;
        }
        if (!synced) {
            disk.sync(disk.fileOf(key));
        }
        return true;
    }

    /** A disk shows a name before it has stored it. This makes those in the folder last, whatever became of their writer. */
    void settle() throws IOException {
        if (store instanceof DiskStore disk) {
            disk.syncFolder(disk.fileOf(key));
        }
    }

    @Override
    public String toString() {
        Path file = file();
        return file != null ? file.toString() : bucket + key;
    }
}
