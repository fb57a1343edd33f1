package dev.headrace.datastream.spi.snapshot;

import java.util.List;

/** State that belongs to a subtask rather than to keys. Each element can be read without the others. */
public record ListPart(StateHeader header, Distribution distribution, List<byte[]> elements) {

    /** Who gets the elements on a restore. */
    public enum Distribution {
        /** Each goes to one subtask: the same as before, unless the parallelism has changed. */
        SPLIT,
        /** Every subtask gets all subtasks' elements. */
        UNION,
        /** All subtasks hold the same, so each gets the elements of one. */
        BROADCAST
    }
}
