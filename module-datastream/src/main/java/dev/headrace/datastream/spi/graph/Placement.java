package dev.headrace.datastream.spi.graph;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * What the user has said about where an operator runs. Operators are chained only within one slot-sharing group.
 *
 * @param slotSharingGroup null to take that of the inputs
 */
public record Placement(
        boolean mayJoinChain,
        boolean mayLeadChain,
        @Nullable String slotSharingGroup) implements Serializable {
    public static final Placement FREE = new Placement(true, true, null);

    public Placement withChaining(boolean mayJoin, boolean mayLead) {
        return new Placement(mayJoin, mayLead, slotSharingGroup);
    }

    public Placement inGroup(String group) {
        return new Placement(mayJoinChain, mayLeadChain, group);
    }
}
