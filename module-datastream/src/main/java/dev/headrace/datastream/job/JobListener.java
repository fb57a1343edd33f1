package dev.headrace.datastream.job;

import org.jspecify.annotations.Nullable;

/** Hears of an environment's jobs, on the thread that executes them. In each call, one argument is null. */
public interface JobListener {
    void onJobSubmitted(@Nullable JobClient job, @Nullable Throwable failure);

    /** Called for jobs run with {@code execute} only. For the others, use their clients. */
    void onJobExecuted(@Nullable JobExecutionResult result, @Nullable Throwable failure);
}
