package dev.headrace.datastream.spi.host;

import dev.headrace.datastream.connector.BadInputException;
import dev.headrace.datastream.job.InvalidProgramException;
import dev.headrace.datastream.job.JobCancellationException;
import dev.headrace.datastream.job.SuppressRestartsException;
import dev.headrace.datastream.spi.support.Throwables;
import dev.headrace.types.InvalidTypesException;

/** What a host has to know of a failure before it restarts a job. */
public final class Failures {
    private Failures() {}

    /** Whether the same program and input would only fail in the same way again. */
    public static boolean isFinal(Throwable failure) {
        for (Throwable cause : Throwables.chainOf(failure)) {
            if (cause instanceof SuppressRestartsException
                    || cause instanceof BadInputException
                    || cause instanceof InvalidProgramException
                    || cause instanceof InvalidTypesException
                    || cause instanceof JobCancellationException
                    || cause instanceof LinkageError) {
                return true;
            }
        }
        return false;
    }
}
