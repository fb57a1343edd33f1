package dev.headrace.datastream.runtime.chain;

import dev.headrace.datastream.config.ConfigOption;
import dev.headrace.datastream.config.ExecutionConfig;
import dev.headrace.datastream.config.StateRecoveryOptions;
import dev.headrace.datastream.job.InvalidProgramException;
import dev.headrace.datastream.runtime.operators.StoredList;
import dev.headrace.datastream.runtime.snapshot.ListPart;
import dev.headrace.datastream.runtime.snapshot.RestoredState;
import java.util.ArrayList;
import java.util.List;

/** Parts an operator's restored state into the runtime's own lists and the back end's share. */
final class RestoredLists {
    private final List<ListPart> unclaimed = new ArrayList<>();

    /** Keeps the runtime's lists, and returns the rest. */
    RestoredState takeFrom(RestoredState all) {
        List<ListPart> others = new ArrayList<>();
        for (ListPart list : all.lists()) {
            (list.header().name().startsWith(StoredList.PREFIX) ? unclaimed : others).add(list);
        }
        return new RestoredState(all.checkpointId(), others, all.keyed(), all.files());
    }

    List<ListPart> claim(String kind) {
        List<ListPart> claimed = unclaimed.stream()
                .filter(list -> list.header().kind().equals(kind))
                .toList();
        unclaimed.removeIf(list -> list.header().kind().equals(kind));
        return claimed;
    }

    /** What is left belongs to another kind of operator, such as a sink that has been replaced. */
    void requireClaimed(ExecutionConfig config) {
        ConfigOption<Boolean> drop = StateRecoveryOptions.SAVEPOINT_IGNORE_UNCLAIMED_STATE;
        for (ListPart list : unclaimed) {
            if (!list.elements().isEmpty()
                    && !config.getSettings().getOptional(drop).orElse(false)) {
                throw new InvalidProgramException(
                        "The checkpoint holds \"%s\" for this operator, which has no use for them. Restore the operator that wrote them, or set %s to drop them."
                                .formatted(list.header().kind(), drop.key()));
            }
        }
        unclaimed.clear();
    }
}
