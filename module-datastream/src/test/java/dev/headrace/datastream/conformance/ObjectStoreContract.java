package dev.headrace.datastream.conformance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headrace.datastream.spi.storage.ObjectStore;
import dev.headrace.datastream.spi.storage.Upload;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;

/** What checkpoints rely on in an {@link ObjectStore}. Each implementation runs it. */
public abstract class ObjectStoreContract {
    /** The same throughout a test, and empty at its start. */
    protected abstract ObjectStore store();

    private void create(String key, String text) throws IOException {
        try (Upload upload = store().create(key)) {
            upload.write(text.getBytes(UTF_8));
            upload.finish();
        }
    }

    private byte[] range(String key, long offset, long length) throws IOException {
        try (InputStream bytes = store().read(key, offset, length)) {
            return bytes.readAllBytes();
        }
    }

    private String text(String key) throws IOException {
        return new String(range(key, 0, Long.MAX_VALUE), UTF_8);
    }

    @Test
    void anyRangeGivesWhatWasWrittenAndEndsWithTheObject() throws IOException {
        Random random = new Random(1);
        byte[] bytes = new byte[700_000];
        random.nextBytes(bytes);
        try (Upload upload = store().create("a/b")) {
            upload.write(bytes[0]);
            for (int at = 1, step; at < bytes.length; at += step) {
                step = Math.min(bytes.length - at, random.nextInt(100_000));
                upload.write(bytes, at, step);
            }
            upload.finish();
        }
        for (int i = 0; i < 30; i++) {
            int from = random.nextInt(bytes.length);
            int length = 1 + random.nextInt(bytes.length);
            assertThat(range("a/b", from, length))
                    .isEqualTo(Arrays.copyOfRange(bytes, from, Math.min(bytes.length, from + length)));
        }
        assertThat(range("a/b", 5, Long.MAX_VALUE)).hasSize(bytes.length - 5);
        assertThat(range("a/b", bytes.length, 1)).isEmpty();
        assertThat(range("a/b", 1L << 33, 1)).isEmpty();
    }

    @Test
    void anEmptyObjectIsThereAndAMissingOneIsNot() throws IOException {
        create("created", "");
        assertThat(store().putIfAbsent("put", new byte[0])).isTrue();
        assertThat(store().putIfAbsent("put", new byte[0])).isFalse();
        assertThat(text("created") + text("put")).isEmpty();
        for (String key : List.of("missing", "missing/too", "put/below")) {
            assertThatThrownBy(() -> store().read(key, 0, 1)).isInstanceOf(NoSuchFileException.class);
        }
    }

    @Test
    void createReplacesAnObjectAndPutIfAbsentDoesNot() throws IOException {
        create("key", "the first");
        create("key", "next");
        assertThat(store().putIfAbsent("key", "never".getBytes(UTF_8))).isFalse();
        assertThat(text("key")).isEqualTo("next");
        store().delete("key");
        assertThat(store().putIfAbsent("key", "again".getBytes(UTF_8))).isTrue();
        assertThat(text("key")).isEqualTo("again");
    }

    @Test
    void anUploadThatIsGivenUpCannotGoOn() throws IOException {
        Upload upload = store().create("a/given-up");
        upload.write(1);
        upload.close();
        assertThatThrownBy(() -> upload.write(2)).isInstanceOf(IOException.class);
        assertThatThrownBy(upload::finish).isInstanceOf(IOException.class);
        store().delete("a/given-up");
        assertThat(store().list("")).isEmpty();
    }

    @Test
    void aListHasAllBelowItsFolderAndNothingThatWasDeleted() throws IOException {
        for (String key : List.of("a/1", "a/b/2", "a/b/.3", "ab/4", "5")) {
            create(key, key);
        }
        assertThat(store().list("a/")).containsExactlyInAnyOrder("a/1", "a/b/2", "a/b/.3");
        assertThat(store().list("none/")).isEmpty();
        for (String key : List.of("a/b/2", "a/b/.3", "ab/4", "never/there")) {
            store().delete(key);
        }
        assertThat(store().list("")).containsExactlyInAnyOrder("a/1", "5");
    }

    @Test
    void oneOfManyWhoPutAtOnceSucceeds() throws Exception {
        int rivals = 4;
        ExecutorService threads = Executors.newFixedThreadPool(rivals);
        try {
            for (int round = 0; round < 20; round++) {
                String key = round + "/contested";
                CyclicBarrier start = new CyclicBarrier(rivals);
                List<Future<String>> claims = new ArrayList<>();
                for (int rival = 0; rival < rivals; rival++) {
                    String own = ("rival " + rival).repeat(1000);
                    claims.add(threads.submit(() -> {
                        start.await();
                        return store().putIfAbsent(key, own.getBytes(UTF_8)) ? own : "";
                    }));
                }
                StringBuilder winners = new StringBuilder();
                for (Future<String> claim : claims) {
                    winners.append(claim.get());
                }
                assertThat(text(key)).isEqualTo(winners.toString());
                assertThat(store().list(round + "/")).containsExactly(key);
            }
        } finally {
            threads.shutdownNow();
        }
    }
}
