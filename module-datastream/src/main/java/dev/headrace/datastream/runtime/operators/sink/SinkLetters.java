package dev.headrace.datastream.runtime.operators.sink;

import dev.headrace.datastream.connector.BadInputException;
import dev.headrace.datastream.connector.BadRecordException;
import dev.headrace.datastream.connector.DeadLetter;
import dev.headrace.datastream.eventtime.TimestampAssigner;
import dev.headrace.datastream.runtime.operators.BuiltInContext;
import dev.headrace.datastream.spi.operator.Output;
import dev.headrace.datastream.spi.support.Log;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Where the records go that a sink cannot write. The last commit of a run comes after the stream of letters has ended. What
 * that commit rejects is left to the next start, which commits again while the stream is open.
 */
final class SinkLetters {
    private final BuiltInContext<?> context;
    private boolean ended;
    private boolean warned;

    SinkLetters(BuiltInContext<?> context) {
        this.context = context;
    }

    boolean areRead() {
        return context.sideOutput(DeadLetter.TAG) != null;
    }

    void send(DeadLetter letter, @Nullable Throwable cause) throws IOException {
        Output<DeadLetter> letters = context.sideOutput(DeadLetter.TAG);
        if (letters == null) {
            throw new BadInputException(
                    "A record cannot be written. " + letter.toString().replaceFirst("\\.$", "")
                            + ". Mend the cause, or read the sink's deadLetters() to pass such "
                            + "records by, and start the job again.",
                    new BadRecordException(letter, cause));
        }
        if (ended) {
            throw new IOException(
                    "The last commit has refused a record, after the sink's dead letters had ended. A restart from the last "
                            + "checkpoint passes it to them, and completes the job. " + letter);
        }
        if (!context.recovery().isSuspended()) {
            context.reportDeadLetter(letter.toString());
            letters.collect(letter, TimestampAssigner.NO_TIMESTAMP);
        } else if (!warned) {
            warned = true;
            Log.warn(
                    "\"%s\" has refused records while it stops. They reach its dead letters when the job starts from the savepoint. %s"
                            .formatted(context.taskInfo().getTaskName(), letter));
        }
    }

    void end() {
        ended = true;
    }
}
