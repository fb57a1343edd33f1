package dev.headrace.datastream.runtime.operators.sink;

import dev.headrace.datastream.runtime.core.Mailbox;
import dev.headrace.datastream.runtime.operators.OperatorContext;
import org.jspecify.annotations.Nullable;

/** The mail that commits when a writer asks for it. */
final class StagedCommit implements Mailbox.Mail {
    private final OperatorContext<?> operator;

    @Nullable
    Commits<?> commits;

    StagedCommit(OperatorContext<?> operator) {
        this.operator = operator;
    }

    @Override
    public void run() {
        try {
            if (commits != null) {
                commits.commitStaged();
            }
        } catch (Throwable thrown) {
            throw operator.failure(thrown);
        }
    }
}
