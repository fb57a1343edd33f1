package dev.headrace.datastream.job;

import java.util.Iterator;

/** The results of a running job. If the job fails, {@link #hasNext} throws its {@link JobExecutionException}. */
public interface CloseableIterator<T> extends Iterator<T>, AutoCloseable {
    /** Cancels the job, if it is still running, and waits until it has stopped. */
    @Override
    void close();
}
