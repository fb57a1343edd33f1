package dev.headrace.files.sink;

import java.util.List;

/**
 * A writer at a checkpoint.
 *
 * @param nextPart the number of the first file that the checkpoint does not cover
 * @param unfinished the files that the writer went on with
 */
record WriterState(String writer, long nextPart, List<StagedFile> unfinished) {}
