package dev.headrace.datastream.connector;

import dev.headrace.datastream.rich.TaskInfo;

/** Where a {@link SinkWriter} will run. */
public interface WriterInitContext {
    TaskInfo getTaskInfo();
}
