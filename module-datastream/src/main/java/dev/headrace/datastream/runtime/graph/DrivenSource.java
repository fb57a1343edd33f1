package dev.headrace.datastream.runtime.graph;

import dev.headrace.datastream.spi.graph.JobGraph;
import java.util.function.Supplier;

/** A source whose owner runs the job itself, in place of {@code execute}. The environment hands it the job. */
public interface DrivenSource {
    /** {@code job} gives what has been described at the time of asking. */
    void addedTo(Supplier<JobGraph> job);
}
