package dev.headrace.datastream.job;

import java.util.List;
import java.util.stream.Collectors;

/** What would become of each piece of a savepoint's state if a job started from it. */
public record RestoreReport(List<Finding> findings) {
    public enum Outcome {
        RESTORED,
        /** Its types have changed, and it is converted. */
        MIGRATED,
        /** No function asks for it on opening. It stays in later checkpoints, and is judged if one asks. */
        KEPT,
        /** No operator claims it, and the job is set to ignore such state. */
        DROPPED,
        /** The job would not start. */
        REFUSED
    }

    /** {@code reason} is empty for state that is simply restored. */
    public record Finding(StoredState state, Outcome outcome, String reason) {
        @Override
        public String toString() {
            return "%-8s %s%s".formatted(outcome, state, reason.isEmpty() ? "" : "\n         " + reason);
        }
    }

    public RestoreReport {
        findings = List.copyOf(findings);
    }

    public boolean canRestore() {
        return findings.stream().noneMatch(finding -> finding.outcome() == Outcome.REFUSED);
    }

    @Override
    public String toString() {
        return findings.stream().map(finding -> finding + "\n").collect(Collectors.joining())
                + (canRestore() ? "The job can start from this state." : "The job cannot start from this state.");
    }
}
