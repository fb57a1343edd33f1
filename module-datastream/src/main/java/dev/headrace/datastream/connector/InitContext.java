package dev.headrace.datastream.connector;

import dev.headrace.datastream.job.JobInfo;
import dev.headrace.datastream.rich.TaskInfo;

/** Where a part of a sink will run. */
public interface InitContext {
    TaskInfo getTaskInfo();

    JobInfo getJobInfo();
}
