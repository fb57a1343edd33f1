package dev.headrace.datastream.connector;

import dev.headrace.types.ResultTypeQueryable;
import dev.headrace.types.TypeInformation;
import java.io.IOException;
import java.io.Serializable;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Input that comes in splits, such as files, partitions or ranges, which are dealt to the subtasks in turn.
 *
 * <p>By default a subtask reads a bounded source's splits in turn, and an unbounded one's side by side. Each split has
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

    /** The type by which checkpoints store splits, so that their class may evolve. If null, it is taken from {@code S}. */
    default @Nullable TypeInformation<S> getSplitType() {
        return null;
    }

    /** What tells a split from the source's others, in every run. It is asked of listed splits, not of remainders. */
    default String splitId(S split) {
        return split.toString();
    }

    /**
     * How much there is to read in a split, in any one unit, or -1 if that is not known. With {@link
     * SplitReader#fractionRead}, it gives the progress of a bounded job.
     */
    default long sizeOf(S split) {
        return -1;
    }

    /** How often to {@link #discoverSplits}, or null for never. A source that discovers does not end by itself. */
    default @Nullable Duration discoveryInterval() {
        return null;
    }

    /**
     * The splits that there are now, of which those with a new {@link #splitId} are dealt out. Called on the copy that
     * listed the splits, away from the subtasks' threads, so it may block.
     */
    default List<S> discoverSplits(int parallelism) throws IOException {
        return listSplits(parallelism);
    }

    /**
     * Called in place of {@link #listSplits} when a job starts from a checkpoint. Throws, saying what differs, if that
     * was taken on other input.
     *
     * @param listed all the splits that were listed or discovered before the checkpoint, as they were then
     * @param parallelism that of the run which listed them
     */
    default void checkSameInput(List<S> listed, int parallelism) throws IOException {
        if (discoveryInterval() != null) {
            return;
        }
        List<String> then = listed.stream().map(this::splitId).sorted().toList();
        List<String> now =
                listSplits(parallelism).stream().map(this::splitId).sorted().toList();
        if (!then.equals(now)) {
            throw new IOException("The source had the splits " + then + ", and now has " + now + ".");
        }
    }

    /** Whether a subtask reads its splits one after another, instead of side by side. */
    default boolean readsSplitsInTurn() {
        return getBoundedness() == Boundedness.BOUNDED;
    }

    /**
     * Whether splits that are read in turn follow each other in event time, as they are listed and discovered. If not, event
     * time waits until a subtask has reached its last split.
     */
    default boolean listsSplitsInOrderOfTime() {
        return false;
    }

    /**
     * Whether a split that {@link #discoverSplits} no longer lists is gone for good, so that checkpoints need not remember it.
     * Splits are forgotten only when others are found, so a listing that is empty by accident does no harm.
     */
    default boolean forgetsUnlistedSplits() {
        return false;
    }

    /** A digest of whatever decides the records besides the splits. A checkpoint taken with another is refused. */
    default long inputFingerprint() {
        return 0;
    }

    /**
     * Whether a split that is opened again goes on with new records only, as a socket does. A job can then resume though
     * the source has no {@link ResumableReader}; what it had read since the checkpoint is missing.
     */
    default boolean isLive() {
        return false;
    }

    /**
     * Called on a subtask's copy once a checkpoint is stored and all sinks have committed it, with the remainders of that
     * subtask's splits in it.
     */
    default void onCheckpointComplete(long checkpointId, List<S> remainders) throws IOException {}

    /** Called on each subtask's copy before it opens a split: the place for what its splits share, such as a client. */
    default void setUp(SourceReaderContext context) throws Exception {}

    /** Called on the thread that will read the split and close the reader. */
    SplitReader<T> open(S split) throws IOException;

    /** Called once after {@link #setUp} was, when the subtask's readers are closed, however the job ends. */
    default void tearDown() throws Exception {}

    /** Called on the copy that listed the splits, when all subtasks have stopped. The failure is null if the job finished. */
    default void onJobEnd(@Nullable Throwable failure) {}
}
