package dev.headrace.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TempFilesTest {
    @TempDir
    Path directory;

    @Test
    void readsBackWhatWasAppendedAndLeavesNothing() throws IOException {
        byte[] bytes = new byte[700_000];
        new Random(1).nextBytes(bytes);
        TempFiles files = new TempFiles(directory.resolve("made"));
        TempFile file = files.create();
        file.append(bytes, 0, 10);
        assertThat(file.append(bytes, 10, bytes.length - 10)).isEqualTo(10);

        byte[] back = new byte[bytes.length];
        file.read(0, back, 0, back.length);
        assertThat(back).isEqualTo(bytes);
        assertThatThrownBy(() -> file.read(1, back, 0, back.length)).isInstanceOf(MalformedDataException.class);

        files.close();
        assertThat(files.openFiles()).isZero();
        assertThat(files.bytesWritten()).isEqualTo(bytes.length);
        assertThat(directory.resolve("made")).isEmptyDirectory();
        assertThatThrownBy(() -> file.read(0, back, 0, 1)).hasMessageContaining("closed");
        assertThatThrownBy(files::create).hasMessageContaining("closed");
    }

    @Test
    void anOpenFileHasNoNameAndIsPrivate() throws IOException {
        Path handles = Path.of("/proc/self/fd");
        assumeTrue(Files.isDirectory(handles));
        try (TempFiles files = new TempFiles(directory)) {
            files.create();
            assertThat(directory).isEmptyDirectory();
            try (Stream<Path> open = Files.list(handles)) {
                List<Path> ours = open.filter(this::leadsIntoDirectory).toList();
                assertThat(ours).hasSize(1);
                assertThat(Files.getPosixFilePermissions(ours.get(0)))
                        .extracting(Enum::name)
                        .containsExactlyInAnyOrder("OWNER_READ", "OWNER_WRITE");
            }
        }
    }

    private boolean leadsIntoDirectory(Path handle) {
        try {
            return Files.readSymbolicLink(handle).startsWith(directory.toRealPath());
        } catch (IOException closedMeanwhile) {
            return false;
        }
    }

    @Test
    void aFullDiskIsAnErrorThatNamesTheDirectoryAndTheCure() throws IOException {
        Path alwaysFull = Path.of("/dev/full");
        assumeTrue(Files.isWritable(alwaysFull));
        try (TempFiles files = new TempFiles(directory, "io.tmp.dirs")) {
            TempFile file = files.adopt(FileChannel.open(alwaysFull, StandardOpenOption.WRITE));

            assertThatThrownBy(() -> file.append(new byte[10], 0, 10))
                    .hasMessageContainingAll(directory.toString(), "Make room", "set io.tmp.dirs");
            assertThat(file.size()).isZero();
        }
    }

    @Test
    void aDirectoryThatCannotBeMadeIsNamed() throws IOException {
        Path inTheWay = Files.createFile(directory.resolve("file"));
        try (TempFiles files = new TempFiles(inTheWay)) {
            assertThatThrownBy(files::create).hasMessageContainingAll(inTheWay.toString(), "choose another directory");
        }
    }
}
