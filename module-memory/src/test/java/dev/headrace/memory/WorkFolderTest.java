package dev.headrace.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WorkFolderTest {
    @TempDir
    Path temp;

    @Test
    void foldersThatNoProcessHoldsAreRemovedAndOthersKept() throws Exception {
        Path abandoned = Files.createDirectories(temp.resolve("headrace-work-1-2-3/db"));
        Files.writeString(abandoned.resolve("000001.sst"), "left by a killed process");
        Files.createFile(temp.resolve("headrace-work-1-2-3.lock"));
        Path foreign = Files.createDirectory(temp.resolve("something-else"));

        try (WorkFolder first = WorkFolder.create(List.of(temp.toString()));
                WorkFolder second = WorkFolder.create(List.of(temp.toString()))) {
            assertThat(first.path()).isDirectory().isNotEqualTo(second.path());
        }
        assertThat(temp.toFile().listFiles()).containsExactly(foreign.toFile());
    }

    @Test
    void anUnusableDirectoryNamesTheSetting() throws Exception {
        Path file = Files.createFile(temp.resolve("file"));
        assertThatThrownBy(() -> WorkFolder.create(List.of(file.toString())))
                .hasMessageContainingAll(file.toString(), "io.tmp.dirs");
    }
}
