package dev.headrace.datastream.conformance;

import dev.headrace.datastream.config.ReadableConfig;
import dev.headrace.datastream.spi.storage.ObjectStore;
import dev.headrace.datastream.spi.storage.ObjectStoreProvider;
import dev.headrace.datastream.spi.storage.Upload;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/** A bucket that offers the five operations and nothing else. As on S3, an object appears only when it is finished. */
public final class MemoryStore implements ObjectStore, AutoCloseable {
    private static final Map<String, MemoryStore> BUCKETS = new ConcurrentHashMap<>();

    private final String bucket = UUID.randomUUID().toString();
    private final Map<String, byte[]> objects = new ConcurrentHashMap<>();
    private volatile Interceptor interceptor = (operation, key, effect) -> effect.run();

    /** Sees each change, and may refuse it, delay it, or throw after its effect. */
    public interface Interceptor {
        void change(String operation, String key, Runnable effect) throws IOException;
    }

    public static final class Provider implements ObjectStoreProvider {
        @Override
        public String scheme() {
            return "memory";
        }

        @Override
        public ObjectStore open(String bucket, ReadableConfig settings) {
            return BUCKETS.get(bucket);
        }
    }

    public MemoryStore() {
        BUCKETS.put(bucket, this);
    }

    public String location(String key) {
        return "memory://" + bucket + "/" + key;
    }

    /** By key. A change to the map is one to the store. */
    public Map<String, byte[]> objects() {
        return objects;
    }

    public void intercept(Interceptor next) {
        interceptor = next;
    }

    @Override
    public Upload create(String key) {
        return new Upload() {
            private final ByteArrayOutputStream written = new ByteArrayOutputStream();
            private volatile boolean closed;

            @Override
            public void write(byte[] bytes, int offset, int length) throws IOException {
                checkOpen();
                interceptor.change("write", key, () -> written.write(bytes, offset, length));
            }

            @Override
            public void finish() throws IOException {
                checkOpen();
                interceptor.change("finish", key, () -> objects.put(key, written.toByteArray()));
            }

            private void checkOpen() throws IOException {
                if (closed) {
                    throw new IOException("The upload was given up.");
                }
            }

            @Override
            public void close() {
                closed = true;
            }
        };
    }

    @Override
    public InputStream read(String key, long offset, long length) throws IOException {
        byte[] bytes = objects.get(key);
        if (bytes == null) {
            throw new NoSuchFileException(key);
        }
        int start = (int) Math.min(offset, bytes.length);
        return new ByteArrayInputStream(bytes, start, (int) Math.min(length, bytes.length - start));
    }

    @Override
    public boolean putIfAbsent(String key, byte[] bytes) throws IOException {
        boolean[] put = {false};
        interceptor.change("put", key, () -> put[0] = objects.putIfAbsent(key, bytes.clone()) == null);
        return put[0];
    }

    @Override
    public List<String> list(String folder) {
        return objects.keySet().stream().filter(key -> key.startsWith(folder)).toList();
    }

    @Override
    public void delete(String key) throws IOException {
        interceptor.change("delete", key, () -> objects.remove(key));
    }

    @Override
    public void close() {
        BUCKETS.remove(bucket);
    }
}
