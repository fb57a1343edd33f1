package dev.headrace.datastream.connector;

/** Where a {@link SinkWriter} will run. */
public interface WriterInitContext extends InitContext {
    boolean isObjectReuseEnabled();

    ProcessingTimeService getProcessingTimeService();
}
