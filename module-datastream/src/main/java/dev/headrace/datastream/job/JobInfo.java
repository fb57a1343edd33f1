package dev.headrace.datastream.job;

/** Which job this is. */
public interface JobInfo {
    JobID getJobId();

    String getJobName();
}
