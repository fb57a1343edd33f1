package dev.headrace.datastream.runtime.chain;

import dev.headrace.datastream.config.ConfigOption;
import dev.headrace.datastream.config.ExecutionConfig;
import dev.headrace.datastream.config.StateRecoveryOptions;
import dev.headrace.datastream.job.InvalidProgramException;
import dev.headrace.datastream.runtime.operators.StoredList;
import dev.headrace.datastream.spi.snapshot.ListPart;
import dev.headrace.datastream.spi.snapshot.RestoredState;
import dev.headrace.datastream.spi.snapshot.StateHeader;
import dev.headrace.datastream.spi.snapshot.StoredKeyedPart;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** Parts an operator's restored state into the runtime's own lists and streams, and the back end's share. */
final class RestoredLists {
    private static final ConfigOption<Boolean> DROP = StateRecoveryOptions.SAVEPOINT_IGNORE_UNCLAIMED_STATE;

    private final List<ListPart> unclaimed = new ArrayList<>();
    private final List<StoredKeyedPart> unclaimedStreams = new ArrayList<>();

    /** Keeps the runtime's parts, and returns the rest. */
    RestoredState takeFrom(RestoredState all) {
        List<ListPart> lists = new ArrayList<>();
        for (ListPart list : all.lists()) {
            (list.header().name().startsWith(StoredList.PREFIX) ? unclaimed : lists).add(list);
        }
        List<StoredKeyedPart> keyed = new ArrayList<>();
        for (StoredKeyedPart part : all.keyed()) {
            boolean own = part.header()
                    .name()
                    .equals(StoredList.PREFIX + part.header().kind());
            (own ? unclaimedStreams : keyed).add(part);
        }
        return new RestoredState(all.checkpointId(), lists, keyed, all.files());
    }

    List<ListPart> claim(String kind) {
        return remove(unclaimed, list -> list.header().kind().equals(kind));
    }

    List<StoredKeyedPart> claimStreams(String kind) {
        return remove(unclaimedStreams, stream -> stream.header().kind().equals(kind));
    }

    private static <P> List<P> remove(List<P> parts, Predicate<P> wanted) {
        List<P> removed = parts.stream().filter(wanted).toList();
        parts.removeIf(wanted);
        return removed;
    }

    /** What is left belongs to another kind of operator, such as a sink that has been replaced. */
    void requireClaimed(ExecutionConfig config) throws IOException {
        if (!config.getSettings().getOptional(DROP).orElse(false)) {
            for (ListPart list : unclaimed) {
                if (!list.elements().isEmpty()) {
                    throw refusal(list.header());
                }
            }
            for (StoredKeyedPart stream : unclaimedStreams) {
                stream.read((group, entries, bytes) -> {
                    throw refusal(stream.header());
                });
            }
        }
        unclaimed.clear();
        unclaimedStreams.clear();
    }

    private static InvalidProgramException refusal(StateHeader header) {
        return new InvalidProgramException(
                "The checkpoint holds \"%s\" for this operator, which has no use for them. Restore the operator that wrote them, or set %s to drop them."
                        .formatted(header.kind(), DROP.key()));
    }
}
