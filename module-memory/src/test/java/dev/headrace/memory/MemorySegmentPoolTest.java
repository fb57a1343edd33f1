package dev.headrace.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;

class MemorySegmentPoolTest {
    @Test
    void lendsNoMoreThanItsCapacity() {
        try (MemorySegmentPool pool = new MemorySegmentPool(2)) {
            MemorySegment first = pool.tryRequest();

            assertThat(first.size()).isEqualTo(32 * 1024);
            assertThat(pool.tryRequest()).isNotNull();
            assertThat(pool.tryRequest()).isNull();
            first.release();
            assertThat(pool.lent()).isEqualTo(1);
            assertThat(pool.tryRequest()).isNotNull();
        }
    }

    @Test
    void aReleasedSegmentCannotReachTheNextBorrowersBytes() {
        try (MemorySegmentPool pool = new MemorySegmentPool(1, 16)) {
            MemorySegment stale = pool.tryRequest();
            stale.release();
            MemorySegment current = pool.tryRequest();
            current.putLong(8, 42);

            assertThatThrownBy(() -> stale.putLong(8, 7)).hasMessageContaining("released");
            assertThatThrownBy(stale::release).hasMessageContaining("released");
            assertThat(current.getLong(8)).isEqualTo(42);
            assertThat(pool.lent()).isEqualTo(1);
        }
    }

    @Test
    void aWaitingRequestGetsTheSegmentThatComesBack() throws Exception {
        try (MemorySegmentPool pool = new MemorySegmentPool(1, 16)) {
            MemorySegment only = pool.request();
            Future<MemorySegment> waiting = requestAndWait(pool);

            only.release();

            assertThat(waiting.get().size()).isEqualTo(16);
        }
    }

    @Test
    void closingFailsAWaitingRequest() throws Exception {
        MemorySegmentPool pool = new MemorySegmentPool(1, 16);
        pool.request();
        Future<MemorySegment> waiting = requestAndWait(pool);

        pool.close();

        assertThatThrownBy(waiting::get).hasMessageContaining("closed");
    }

    private static Future<MemorySegment> requestAndWait(MemorySegmentPool pool) {
        FutureTask<MemorySegment> request = new FutureTask<>(pool::request);
        Thread thread = new Thread(request);
        thread.start();
        while (thread.getState() != Thread.State.WAITING) {
            assertThat(request).isNotDone();
            Thread.onSpinWait();
        }
        return request;
    }
}
