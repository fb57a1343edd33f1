package dev.headrace.datastream.runtime.operators.source;

import dev.headrace.datastream.connector.SplitReader;
import dev.headrace.datastream.eventtime.WatermarkGenerator;
import dev.headrace.datastream.eventtime.WatermarkOutput;
import dev.headrace.datastream.runtime.core.Mailbox;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A split that is being read, with its own event time. */
final class OpenSplit<T> {
    final SplitReader<T> reader;
    final WatermarkGenerator<T> generator;
    final WatermarkOutput watermarks;
    private @Nullable CompletableFuture<?> awaited;

    OpenSplit(SplitReader<T> reader, WatermarkGenerator<T> generator, WatermarkOutput watermarks) {
        this.reader = reader;
        this.generator = generator;
        this.watermarks = watermarks;
    }

    boolean isWaiting() {
        return awaited != null && !awaited.isDone();
    }

    /** Has the task woken when the reader may have more. Answers false if the split has ended instead. */
    boolean await(Mailbox mailbox) {
        awaited = reader.whenAvailable();
        if (awaited == null) {
            return false;
        }
        CompletableFuture<?> signal = awaited;
        // Joining on the task's thread turns a future that failed into the task's failure.
        var unused = signal.whenComplete((result, failure) -> mailbox.execute(signal::join));
        return true;
    }
}
