package dev.headrace.datastream.connector;

import dev.headrace.types.ResultTypeQueryable;
import dev.headrace.types.TypeInformation;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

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
    /** A source of one split, whose records come from one method. */
    static <T> Source<T, ?> of(TypeInformation<T> type, SimpleSource<T> source) {
        return new SimpleSourceAdapter<>(type, source);
    }

    Boundedness getBoundedness();

    /** Called once, when the job starts. There may be more or fewer splits than subtasks. */
    List<S> listSplits(int parallelism) throws IOException;

    /** Called on each subtask's copy before it opens a split: the place for what its splits share, such as a client. */
    default void setUp(SourceReaderContext context) throws Exception {}

    /** Called on the thread that will read the split and close the reader. */
    SplitReader<T> open(S split) throws IOException;

    /** Called once after {@link #setUp} was, when the subtask's readers are closed, however the job ends. */
    default void tearDown() throws Exception {}

    /** Called on the copy that listed the splits, when all subtasks have stopped. The failure is null if the job finished. */
    default void onJobEnd(@Nullable Throwable failure) {}
}
