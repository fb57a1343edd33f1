package dev.headrace.datastream.spi.host;

import static dev.headrace.datastream.runtime.operators.source.SourceState.LISTING;
import static dev.headrace.datastream.runtime.operators.source.SourceState.SPLITS;

import dev.headrace.datastream.config.ExecutionConfig;
import dev.headrace.datastream.connector.Source;
import dev.headrace.datastream.runtime.operators.StoredList;
import dev.headrace.datastream.runtime.operators.source.ElementsSource;
import dev.headrace.datastream.runtime.operators.source.SourceState;
import dev.headrace.datastream.spi.snapshot.ListPart;
import dev.headrace.types.Types;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The splits that one source has listed or discovered over all runs of its job. A host keeps it, deals out what is new,
 * and puts it into each checkpoint.
 *
 * <p><b>Thread:</b> one at a time, but for {@link #discover}, which touches only the source.
 */
public final class SplitLedger<S extends Serializable> {
    private static final long FINGERPRINT_VERSION = 2;

    private final Source<?, S> source;
    private final ExecutionConfig config;
    private final List<S> listed = new ArrayList<>();
    private int listedAtParallelism;
    private long dealt;
    // Both are made on demand, and dropped when they are out of date.
    private @Nullable Set<String> ids;
    private @Nullable List<ListPart> stored;

    /** {@code source} is a copy that no subtask has. */
    public SplitLedger(Source<?, S> source, ExecutionConfig config) {
        this.source = source;
        this.config = config;
    }

    public Source<?, S> source() {
        return source;
    }

    /** Whether these restored lists hold a ledger. */
    public static boolean isIn(List<ListPart> lists) {
        return lists.stream().anyMatch(list -> list.header().name().equals(StoredList.PREFIX + LISTING));
    }

    /** Whether the list is part of a ledger. */
    public static boolean isPart(ListPart list) {
        return List.of(StoredList.PREFIX + LISTING, StoredList.PREFIX + SPLITS)
                .contains(list.header().name());
    }

    /** Starts afresh, and returns all the splits. */
    public List<S> list(int parallelism) throws IOException {
        List<S> splits = source.listSplits(parallelism);
        reset(splits, parallelism);
        return splits;
    }

    /** Goes back to an earlier listing. */
    public void reset(List<S> splits, int parallelism) {
        listed.clear();
        listed.addAll(splits);
        listedAtParallelism = parallelism;
        dealt = splits.size();
        ids = null;
        stored = null;
    }

    /** Goes back to what {@link #store} gave. With {@code check}, throws if the source has other input than it had then. */
    public void restore(List<ListPart> lists, boolean check) throws IOException {
        List<StoredList.Entry<Long>> listings = listingList().read(lists);
        StoredList.Entry<Long> listing = listings.get(0);
        reset(splitList().read(lists).stream().map(StoredList.Entry::value).toList(), (int) listing.number());
        if (check) {
            source.checkSameInput(List.copyOf(listed), listedAtParallelism);
            // That of elements comes from their bytes and hashes, and release 1 had others for some types.
            boolean comparable = listings.size() > 1 || !(source instanceof ElementsSource<?>);
            if (comparable && listing.value() != source.inputFingerprint()) {
                throw new IOException("The source has other records than it had.");
            }
        }
    }

    /** Asks the source, which may block. Pass the answer to {@link #addNew}. */
    public List<S> discover(int parallelism) throws IOException {
        return source.discoverSplits(parallelism);
    }

    /** Adds, and returns, those that it does not have yet. */
    public List<S> addNew(List<S> found) {
        Set<String> known = ids;
        if (known == null) {
            known = listed.stream().map(source::splitId).collect(Collectors.toCollection(HashSet::new));
            ids = known;
        }
        List<S> added = new ArrayList<>();
        for (S split : found) {
            if (known.add(source.splitId(split))) {
                added.add(split);
                stored = null;
            }
        }
        listed.addAll(added);
        dealt += added.size();
        if (!added.isEmpty() && source.forgetsUnlistedSplits()) {
            Set<String> present = found.stream().map(source::splitId).collect(Collectors.toSet());
            known.retainAll(present);
            listed.removeIf(split -> !present.contains(source.splitId(split)));
        }
        return added;
    }

    /** How many have been added, those that are forgotten too. The next goes to the subtask that follows. */
    public long dealt() {
        return dealt;
    }

    public List<ListPart> store() throws IOException {
        if (stored == null) {
            stored = List.of(
                    listingList()
                            .write(List.of(
                                    new StoredList.Entry<>(source.inputFingerprint(), listedAtParallelism),
                                    new StoredList.Entry<>(FINGERPRINT_VERSION, 0))),
                    splitList()
                            .write(listed.stream()
                                    .map(split -> new StoredList.Entry<>(split, 0))
                                    .toList()));
        }
        return stored;
    }

    private StoredList<Long> listingList() {
        return new StoredList<>(LISTING, Types.LONG, config);
    }

    private StoredList<S> splitList() {
        return new StoredList<>(SPLITS, SourceState.typeOfSplits(source), config);
    }
}
