package dev.headrace.datastream.runtime.operators.source;

import dev.headrace.datastream.connector.BadRecordException;
import dev.headrace.datastream.connector.DeadLetter;
import dev.headrace.datastream.eventtime.TimestampAssigner;
import dev.headrace.datastream.runtime.operators.BuiltInContext;
import dev.headrace.datastream.spi.operator.Output;

/** Where a source's bad records go. */
final class DeadLetters {
    private DeadLetters() {}

    /** Throws if nothing reads the dead letters, since the record would be lost. */
    static void divert(BuiltInContext<?> context, BadRecordException bad) throws BadRecordException {
        Output<DeadLetter> letters = context.sideOutput(DeadLetter.TAG);
        if (letters == null) {
            throw bad;
        }
        context.reportDeadLetter(String.valueOf(bad.getMessage()));
        letters.collect(bad.getDeadLetter(), TimestampAssigner.NO_TIMESTAMP);
    }
}
