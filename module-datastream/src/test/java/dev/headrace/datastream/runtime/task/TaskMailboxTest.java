package dev.headrace.datastream.runtime.task;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headrace.datastream.runtime.chain.ChainContext;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class TaskMailboxTest {
    private static final int CONTROL = ChainContext.TASK - 1;

    // It starts no thread until mail is scheduled.
    private final ScheduledExecutorService timers = Executors.newSingleThreadScheduledExecutor();
    private final List<Integer> flushed = new ArrayList<>();
    private final TaskMailbox mailbox = new TaskMailbox(timers, flushed::add, () -> {});

    private record Sent(int number, int address) {}

    /** The model is one list in the order of sending. */
    @Property(seed = "16", tries = 300)
    void mailRunsInOrderButAWaitingOperatorPassesOverThatOfEarlierOnes(@ForAll long seed) throws Exception {
        Random random = new Random(seed);
        AtomicInteger announced = new AtomicInteger();
        TaskMailbox box = new TaskMailbox(timers, flushed::add, announced::incrementAndGet);
        List<Sent> waiting = new ArrayList<>();
        List<Sent> expected = new ArrayList<>();
        List<Sent> ran = new ArrayList<>();
        int quietFrom = random.nextInt(120);
        int sent = 0;

        for (int step = 0; step < 80; step++) {
            int action = random.nextInt(10);
            int address = random.nextInt(CONTROL, 3);
            boolean quiet = step >= quietFrom;
            if (quiet) {
                box.quiesce();
            }
            if (action < 6) {
                Sent mail = new Sent(sent++, address);
                waiting.add(mail);
                if (address == CONTROL) {
                    box.control(() -> ran.add(mail));
                } else {
                    box.of(address).execute(() -> ran.add(mail));
                }
            } else if (action == 6) {
                waiting.stream()
                        .filter(mail -> !quiet || mail.address() == CONTROL)
                        .forEach(expected::add);
                waiting.clear();
                box.drain();
                assertThat(box.hasMail()).isFalse();
            } else if (address != CONTROL && !quiet) {
                Sent next = waiting.stream()
                        .filter(mail -> mail.address() >= address)
                        .findFirst()
                        .orElse(null);
                if (next != null) {
                    waiting.remove(next);
                    expected.add(next);
                    box.of(address).runNextMail();
                }
            }
            assertThat(ran).isEqualTo(expected);
            assertThat(box.hasMail() || waiting.isEmpty())
                    .as("mail that waits is noticed")
                    .isTrue();
        }
        assertThat(announced).hasValue(sent);
        assertThat(flushed).as("nobody had to wait").isEmpty();
    }

    @Test
    void noWakeUpIsLostAndEachSenderKeepsItsOrder() throws Exception {
        int each = 5_000;
        List<List<Integer>> received = List.of(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        for (List<Integer> own : received) {
            new Thread(() -> IntStream.range(0, each).forEach(number -> mailbox.execute(() -> own.add(number))))
                    .start();
        }

        while (received.stream().anyMatch(own -> own.size() < each)) {
            mailbox.await();
            mailbox.drain();
        }

        assertThat(received).containsOnly(IntStream.range(0, each).boxed().toList());
    }

    @Test
    void mailThatPostsMailDoesNotStarveTheInput() throws Exception {
        AtomicInteger runs = new AtomicInteger();
        keepPosting(runs);

        mailbox.drain();

        assertThat(runs).hasValue(2);
        assertThat(mailbox.hasMail()).isTrue();
    }

    private void keepPosting(AtomicInteger runs) {
        runs.incrementAndGet();
        mailbox.execute(() -> keepPosting(runs));
    }

    @Test
    void anOperatorFlushesWhatFollowsItBeforeItWaits() throws Exception {
        List<String> ran = new ArrayList<>();
        mailbox.of(1).execute(() -> ran.add("earlier"));
        try {
            var answer = onceItWaits(() -> {
                var unused = mailbox.of(2).schedule(1, () -> ran.add("own"));
            });
            mailbox.of(2).runNextMail();
            answer.join();
        } finally {
            timers.shutdownNow();
        }

        assertThat(ran).containsExactly("own");
        assertThat(flushed).containsOnly(2);
    }

    @Test
    void theFirstFailureStaysAndNoMailRunsAfterIt() {
        IOException first = new IOException("first");
        mailbox.execute(() -> {
            throw new AssertionError("It has run.");
        });
        mailbox.of(1).fail(first);
        mailbox.fail(new IOException("second"));

        assertThatThrownBy(mailbox::drain).isSameAs(first);
        assertThatThrownBy(mailbox::runNextMail).isSameAs(first);
        assertThatThrownBy(mailbox::throwIfFailing).isSameAs(first);
    }

    @Test
    void closingEndsAWait() {
        var closing = onceItWaits(mailbox::close);

        assertThatThrownBy(mailbox.of(1)::runNextMail).isInstanceOf(CancellationException.class);
        assertThatThrownBy(mailbox::drain).isInstanceOf(CancellationException.class);
        closing.join();
    }

    private CompletableFuture<Void> onceItWaits(Runnable action) {
        return CompletableFuture.runAsync(() -> {
            while (!mailbox.isWaiting()) {
                Thread.onSpinWait();
            }
            action.run();
        });
    }
}
