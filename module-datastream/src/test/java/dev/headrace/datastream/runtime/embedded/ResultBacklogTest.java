package dev.headrace.datastream.runtime.embedded;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headrace.memory.MemorySegment;
import dev.headrace.network.Buffer;
import dev.headrace.network.BufferBuilder;
import java.io.InterruptedIOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ResultBacklogTest {
    private static final int MEGABYTE = 1 << 20;

    private ResultBacklog backlog;

    @BeforeEach
    void createBacklog(@TempDir Path directory) {
        backlog = new ResultBacklog(new ResultReaders(), () -> {}, directory, MEGABYTE, 2 * MEGABYTE);
    }

    private static Buffer megabyte() {
        return new BufferBuilder(MemorySegment.allocate(MEGABYTE), segment -> {}).sliceTo(MEGABYTE);
    }

    @Test
    void resultsThatNobodyReadsDoNotFillTheDisk() throws Exception {
        for (int i = 0; i < 3; i++) {
            backlog.deliver(megabyte());
        }
        assertThatThrownBy(() -> backlog.deliver(megabyte())).hasMessageContainingAll("2 MB", "thread of its own");
        backlog.close();
    }

    @Test
    void aReaderThatHasBegunPacesTheJob() throws Exception {
        assertThat(backlog.take()).isNull();
        // Only a delivery that waits notices the interrupt.
        Thread.currentThread().interrupt();
        try {
            backlog.deliver(megabyte());
            assertThatThrownBy(() -> backlog.deliver(megabyte())).isInstanceOf(InterruptedIOException.class);
        } finally {
            Thread.interrupted();
        }
    }
}
