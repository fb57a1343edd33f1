package dev.headrace.datastream.runtime.chain;

import dev.headrace.datastream.spi.operator.Mailbox;
import dev.headrace.datastream.spi.state.KeyedStates;
import java.util.concurrent.ScheduledFuture;

/** A custom operator's mailbox. Its mail finds no key current, and fails in the operator's name. */
record GuardedMailbox(Mailbox plain, ChainedOperator owner) implements Mailbox {
    private Mail guarded(Mail mail) {
        return () -> {
            if (owner.state().keyedStateStore() instanceof KeyedStates<?> keys) {
                keys.clearKey();
            }
            try {
                mail.run();
            } catch (Throwable thrown) {
                throw owner.failure(thrown);
            }
        };
    }

    @Override
    public void execute(Mail mail) {
        plain.execute(guarded(mail));
    }

    @Override
    public ScheduledFuture<?> schedule(long delayMillis, Mail mail) {
        return plain.schedule(delayMillis, guarded(mail));
    }

    @Override
    public void fail(Throwable thrown) {
        plain.fail(thrown);
    }

    @Override
    public long now() {
        return plain.now();
    }

    @Override
    public long nanos() {
        return plain.nanos();
    }

    @Override
    public boolean hasMail() {
        return plain.hasMail();
    }

    @Override
    public void runNextMail() throws Exception {
        plain.runNextMail();
    }
}
