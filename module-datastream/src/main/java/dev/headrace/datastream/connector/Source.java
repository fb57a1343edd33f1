package dev.headrace.datastream.connector;

import dev.headrace.types.ResultTypeQueryable;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;

/**
 * Input that comes in splits, such as files, partitions or ranges, which are dealt to the subtasks in turn.
 *
 * <p>A subtask reads a bounded source's splits one after another, and an unbounded one's side by side. Each split has
 * its own watermarks, and event time waits for the slowest. Each subtask works on its own copy of the source.
 *
 * @param <T> the records
 * @param <S> the description of a split, which must not change once it is listed
 */
public interface Source<T, S extends Serializable> extends ResultTypeQueryable<T>, Serializable {
    Boundedness getBoundedness();

    /** Called once, when the job starts. There may be more or fewer splits than subtasks. */
    List<S> listSplits(int parallelism) throws IOException;

    /** Called on each subtask's copy before it opens a split: the place for what its splits share, such as a client. */
    default void setUp(SourceReaderContext context) throws Exception {}

    /** Called on the thread that will read the split and close the reader. */
    SplitReader<T> open(S split) throws IOException;

    /** Called once after {@link #setUp} was, when the subtask's readers are closed, however the job ends. */
    default void tearDown() throws Exception {}
}
