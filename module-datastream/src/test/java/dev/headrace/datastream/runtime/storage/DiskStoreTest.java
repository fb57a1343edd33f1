package dev.headrace.datastream.runtime.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headrace.datastream.conformance.ObjectStoreContract;
import dev.headrace.datastream.spi.storage.ObjectStore;
import dev.headrace.datastream.spi.storage.Upload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DiskStoreTest extends ObjectStoreContract {
    @TempDir
    Path root;

    @Override
    protected ObjectStore store() {
        return new DiskStore(root, true);
    }

    @Test
    void bytesAreSyncedBeforeTheirNameAndNamesBeforeTheAnswer() throws IOException {
        try (FaultyDisk disk = new FaultyDisk(FaultyDisk.Fault.IO_ERROR, Integer.MAX_VALUE)) {
            try (Upload upload = store().create("new/created")) {
                upload.write(1);
                upload.finish();
            }
            assertThat(disk.steps()).containsExactly("sync folder", "create", "write", "sync", "sync folder");
            store().putIfAbsent("new/put", new byte[1]);
            assertThat(disk.steps()).endsWith("create", "write", "sync", "name", "sync folder");
        }
    }

    @Test
    void aRootThatHasGoneIsNotMadeAnew() {
        ObjectStore unmounted = new DiskStore(root.resolve("gone"), true);
        assertThatThrownBy(() -> unmounted.putIfAbsent("a/b", new byte[1])).isInstanceOf(NoSuchFileException.class);
        assertThat(root).isEmptyDirectory();
    }

    @Test
    void filesThatAreLinkedFromTheStoreAreNeitherChangedNorDeleted(@TempDir Path outside) throws IOException {
        Path file = Files.writeString(outside.resolve("file"), "intact");
        Files.createSymbolicLink(root.resolve("soft"), outside);
        Files.createLink(root.resolve("hard"), file);
        store().create("hard").finish();
        for (String key : store().list("")) {
            store().delete(key);
        }
        assertThat(root).isEmptyDirectory();
        assertThat(file).hasContent("intact");
    }
}
