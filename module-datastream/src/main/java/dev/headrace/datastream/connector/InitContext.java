package dev.headrace.datastream.connector;

import dev.headrace.datastream.job.JobInfo;
import dev.headrace.datastream.rich.TaskInfo;
import java.util.OptionalLong;

/** Where a part of a sink will run. */
public interface InitContext {
    TaskInfo getTaskInfo();

    JobInfo getJobInfo();

    /** The checkpoint that this run started from, if any. */
    OptionalLong getRestoredCheckpointId();

    /** Whether the job takes periodic checkpoints. */
    boolean isCheckpointingEnabled();
}
