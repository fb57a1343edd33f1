package dev.headrace.datastream.runtime.chain;

import dev.headrace.datastream.job.SuppressRestartsException;
import dev.headrace.datastream.spi.backend.format.StoredMarks;
import dev.headrace.datastream.spi.graph.StreamGraph;
import dev.headrace.datastream.spi.graph.StreamNode;
import dev.headrace.datastream.spi.graph.Twins;
import dev.headrace.datastream.spi.snapshot.ListPart;
import dev.headrace.datastream.spi.state.Marks;
import java.util.ArrayList;
import java.util.List;

/** Signs the state of an operator that has twins, and refuses state that one of them has signed. */
record TwinGuard(StreamGraph graph, StreamNode node) {
    private static final String CODE = "fingerprint of code";
    private static final String LINEAGE = "fingerprint of lineage";

    /** The marks for a snapshot that holds state. One subtask's refusal is enough, so each is restored to only one. */
    List<ListPart> signature() {
        List<ListPart> marks = new ArrayList<>();
        if (node.uid() == null) {
            if (twins().code().singlesOut()) {
                marks.add(StoredMarks.part(CODE, twins().code().own(), ListPart.Distribution.SPLIT));
            }
            if (twins().lineage().singlesOut()) {
                marks.add(StoredMarks.part(LINEAGE, twins().lineage().own(), ListPart.Distribution.SPLIT));
            }
        }
        return marks;
    }

    void check(Marks marks) {
        for (long stored : marks.restored(LINEAGE)) {
            require(!twins().lineage().disowns(stored));
        }
        for (long stored : marks.restored(CODE)) {
            require(!twins().code().disowns(stored));
        }
    }

    private static void require(boolean own) {
        if (!own) {
            throw new SuppressRestartsException(
                    "It would get the state of another operator like it: they have no uids, and seem to have changed places."
                            + " Give each a uid in the job as it was, restore that, and make the edit from a checkpoint or"
                            + " savepoint taken afterwards.",
                    null);
        }
    }

    private Twins twins() {
        return graph.twins().get(node.id());
    }
}
