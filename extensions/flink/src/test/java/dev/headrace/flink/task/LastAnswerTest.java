package dev.headrace.flink.task;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class LastAnswerTest {
    @Test
    void aGroupDoesNotMoveOnWhileTheJobManagerIsAway() {
        LastAnswer group = new LastAnswer((member, time) -> {
            if (time % 2 == 1) {
                throw new UncheckedIOException(new IOException("no answer"));
            }
            return time;
        });

        assertThat(LongStream.rangeClosed(1, 4).map(time -> group.exchange(this, time)))
                .containsExactly(Long.MIN_VALUE, 2L, 2L, 4L);
    }
}
