package dev.headrace.flink.task;

import dev.headrace.datastream.job.SuppressRestartsException;
import java.util.Map;

/** Ends a job that Flink has restarted although that would lose or repeat records. */
final class RestartGuard {
    private final Peers peers;
    private final String board;
    private final int attempt;
    private boolean posted;

    /** {@code scope} names the subtasks that Flink restarts together. */
    RestartGuard(Peers peers, String scope, int attempt) {
        this.peers = peers;
        this.attempt = attempt;
        board = "no restart of " + scope;
    }

    void prevent(String reason) {
        if (!posted) {
            peers.post(board, Map.of(reason, (long) attempt));
            peers.askSteward(JobSteward.Request.PREVENT_RESTART);
            posted = true;
        }
    }

    /** Whether this subtask knows, without asking, that a restart would be refused. */
    boolean isPrevented() {
        return posted;
    }

    void check() {
        if (attempt > 0) {
            peers.post(board, Map.of()).forEach((reason, when) -> {
                if (when < attempt) {
                    throw new SuppressRestartsException(new IllegalStateException(
                            "The job cannot be restarted, because " + reason + ". Flink's log has the first failure."));
                }
            });
        }
        // The board and the count of attempts go with the JobManager.
        peers.askSteward(JobSteward.Request.START);
    }
}
