package dev.headrace.datastream.runtime.embedded;

import dev.headrace.datastream.runtime.chain.JobReport;
import dev.headrace.datastream.spi.snapshot.OperatorSnapshot;
import dev.headrace.datastream.spi.support.Closer;
import java.util.ArrayList;
import java.util.List;

/**
 * One task's part of a checkpoint.
 *
 * @param operators in the order of the chain; none if the task has left nothing
 * @param totals its accumulators and counts, which a restart in this process goes on from
 * @param finished whether its input had ended
 */
record TaskSnapshot(List<OperatorSnapshot> operators, JobReport totals, boolean finished) {

    /**
     * What stands for a finished task in later checkpoints, once it has committed and closed. No record can come for its
     * keys any more, so only lists are kept.
     */
    TaskSnapshot remains() {
        List<OperatorSnapshot> kept = new ArrayList<>();
        for (OperatorSnapshot operator : operators) {
            kept.add(new OperatorSnapshot(operator.lists(), List.of(), null, () -> {}));
        }
        return new TaskSnapshot(kept, totals, true);
    }

    void discard() {
        operators.forEach(new Closer()::close);
    }
}
