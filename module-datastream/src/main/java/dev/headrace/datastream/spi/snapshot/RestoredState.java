package dev.headrace.datastream.spi.snapshot;

import java.util.List;

/**
 * What one operator in one subtask starts from. A name occurs once for each former subtask that contributes to it,
 * since each wrote under a header of its own.
 *
 * @param lists already dealt out; a list that has no element for this subtask is still there
 * @param files those of all former subtasks, since keys whose type changes may come from any
 */
public record RestoredState(
        long checkpointId, List<ListPart> lists, List<StoredKeyedPart> keyed, List<StoredFilesPart> files) {}
