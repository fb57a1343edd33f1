package dev.headrace.network.remote;

import static dev.headrace.network.Script.STRINGS;
import static dev.headrace.network.Script.start;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headrace.network.LineGate;
import dev.headrace.network.NetworkBufferPool;
import dev.headrace.network.PipelinedPartition;
import dev.headrace.network.RecordWriter;
import dev.headrace.network.Script;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class RemoteChannelTest {
    private static final String KILOBYTE = "x".repeat(1024);

    @Provide
    Arbitrary<Script> scripts() {
        return Script.any();
    }

    @Property(seed = "4", tries = 100)
    void anySequenceCrossesAtAnyBufferSize(
            @ForAll("scripts") Script script,
            @ForAll @IntRange(min = 1, max = 70) int bufferSize,
            @ForAll @IntRange(min = 1, max = 12) int buffers)
            throws Exception {
        NetworkBufferPool pool = new NetworkBufferPool(buffers, bufferSize);
        try (Link link = new Link()) {
            Publication publication = link.server.publish("lines", new byte[] {1, 2}, Script.CHANNELS);
            Future<Void> producer = start(() ->
                    script.play(new RecordWriter(new PipelinedPartition(pool, buffers, publication.subpartitions()))));
            RemotePartition partition = link.find("lines");
            LineGate lines = new LineGate(partition.subpartitionCount());
            List<Subscription> subscriptions = IntStream.range(0, Script.CHANNELS)
                    .mapToObj(i -> partition.subscribe(i, lines.gate.channel(i)))
                    .toList();

            assertThat(partition.description()).containsExactly(1, 2);
            assertThat(lines.readAll())
                    .isEqualTo(IntStream.range(0, Script.CHANNELS)
                            .mapToObj(script::expected)
                            .toList());
            producer.get(30, TimeUnit.SECONDS);
            for (int i = 0; i < Script.CHANNELS; i++) {
                assertThat(publication.confirmation(i)).isNotDone();
                subscriptions.get(i).confirm();
                publication.confirmation(i).get(30, TimeUnit.SECONDS);
                assertThat(subscriptions.get(i).segmentsInUse()).isZero();
            }
            assertThat(pool.segmentsInUse()).isZero();
        }
    }

    private static Future<Void> produce(RecordWriter writer, int records, AtomicInteger written) {
        return start(() -> {
            try (writer) {
                while (written.get() < records) {
                    writer.emit(KILOBYTE, STRINGS, 0);
                    written.incrementAndGet();
                }
                writer.finish();
            }
            return null;
        });
    }

    private static int count(LineGate lines) throws Exception {
        AtomicInteger count = new AtomicInteger();
        lines.forEachLine((channel, line) -> count.addAndGet(line.equals(KILOBYTE) ? 1 : -1));
        return count.get();
    }

    @Test
    void aStalledReaderHoldsBackItsOwnProducerAndNoOther() throws Exception {
        try (Link link = new Link(server -> server, client -> client.withWindow(4 * 32 * 1024))) {
            AtomicInteger written = new AtomicInteger();
            Future<Void> heldBack = produce(link.writer(link.publish("stalled")), 20_000, written);
            LineGate stalled = new LineGate(1);
            Subscription subscription = link.subscribe("stalled", stalled);
            stalled.signals.acquire();

            var unused = produce(link.writer(link.publish("neighbour")), 20_000, new AtomicInteger());
            LineGate neighbour = new LineGate(1);
            link.subscribe("neighbour", neighbour);
            assertThat(count(neighbour)).isEqualTo(20_000);

            // The window's four segments and the producer's eight.
            assertThat(written.get()).isLessThanOrEqualTo((4 + 8) * 32);
            assertThat(subscription.segmentsInUse()).isEqualTo(4);
            assertThat(heldBack).isNotDone();
            assertThat(count(stalled)).isEqualTo(20_000);
        }
    }

    /** The smallest window and a flush after most records make every hand-over a chance to lose a wake-up. */
    @Test
    void manyChannelsOnOneConnectionLoseNoWakeUpAndNoBuffer() throws Exception {
        try (Link link = new Link(server -> server, client -> client.withWindow(32 * 1024))) {
            List<Future<Void>> consumers = new ArrayList<>();
            for (int seed = 0; seed < 12; seed++) {
                String name = "channel " + seed;
                Random random = new Random(seed);
                List<String> sent = Stream.generate(
                                () -> "x".repeat(random.nextInt(random.nextInt(50) == 0 ? 90_000 : 60)))
                        .limit(1500)
                        .toList();
                RecordWriter writer = link.writer(link.publish(name));
                var unused = start(() -> {
                    for (String line : sent) {
                        writer.emit(line, STRINGS, 0);
                        if (line.length() % 3 != 0) {
                            writer.flush();
                        }
                    }
                    writer.finish();
                    return null;
                });
                consumers.add(start(() -> {
                    LineGate lines = new LineGate(1);
                    Subscription subscription = link.subscribe(name, lines);
                    assertThat(lines.readAll().get(0)).isEqualTo(sent);
                    assertThat(subscription.segmentsInUse()).isZero();
                    return null;
                }));
            }
            for (Future<Void> consumer : consumers) {
                consumer.get(100, TimeUnit.SECONDS);
            }
            assertThat(link.pool.segmentsInUse()).isZero();
        }
    }

    @Test
    void aSubscriberMayStartBeforeThePortIsOpen() throws Exception {
        int port;
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        try (ConnectionManager manager = new ConnectionManager()) {
            Endpoint endpoint = Endpoint.loopback(port);
            assertThatThrownBy(manager.request(endpoint.withPeerWait(Duration.ofMillis(50)), "late")::get)
                    .hasMessageContainingAll("\"late\" within 50 ms", "127.0.0.1:" + port + " cannot be reached");
            Future<RemotePartition> early = manager.request(endpoint, "late");
            for (int round = 0; round < 20; round++) {
                manager.listen(endpoint).close();
            }

            manager.listen(endpoint).publish("late", new byte[0], 5);

            assertThat(early.get(30, TimeUnit.SECONDS).subpartitionCount()).isEqualTo(5);
        }
    }

    @Test
    void eachEndSaysWhatItWaitedFor() throws Exception {
        UnaryOperator<Endpoint> impatient = endpoint -> endpoint.withPeerWait(Duration.ZERO);
        try (Link link = new Link(impatient, impatient)) {
            Future<Void> producer = produce(link.writer(link.publish("orders")), 20_000, new AtomicInteger());

            assertThatThrownBy(() -> link.find("order")).hasMessageContainingAll("\"order\"", "offers only [orders]");
            assertThatThrownBy(producer::get).hasMessageContainingAll("\"orders\"", "No subscriber came");
            assertThat(link.pool.segmentsInUse()).isZero();
        }
    }

    @Test
    void aSubpartitionGoesToOneSubscriberOfOnePublication() throws Exception {
        try (Link link = new Link()) {
            Publication first = link.publish("lines");
            RemotePartition partition = link.find("lines");
            List<LineGate> gates = LineGate.several(3, 1);
            partition.subscribe(0, gates.get(0).gate.channel(0));
            partition.subscribe(0, gates.get(1).gate.channel(0));
            assertThatThrownBy(gates.get(1)::readAll).hasMessageContaining("another subscriber has taken it");
            assertThatThrownBy(() -> link.publish("lines")).hasMessageContaining("in use");

            first.close();
            link.publish("lines");
            partition.subscribe(0, gates.get(2).gate.channel(0));

            assertThatThrownBy(gates.get(0)::readAll)
                    .hasMessageContainingAll("is incomplete", "stopped before the end");
            assertThatThrownBy(gates.get(2)::readAll).hasMessageContaining("no longer published");
        }
    }

    @Test
    void aSubscriberThatLeavesFailsTheBlockedProducer() throws Exception {
        try (Link link = new Link()) {
            Future<Void> producer = produce(link.writer(link.publish("lines")), 20_000, new AtomicInteger());
            LineGate lines = new LineGate(1);
            Subscription subscription = link.subscribe("lines", lines);
            lines.signals.acquire();

            subscription.close();

            assertThatThrownBy(producer::get).hasMessageContainingAll("not delivered in full", "has left");
            link.assertCarriesRecords();
            lines.gate.close();
            assertThat(subscription.segmentsInUse()).isZero();
            assertThat(link.pool.segmentsInUse()).isZero();
        }
    }

    @Test
    void sentIsNotDeliveredUntilItIsConfirmed() throws Exception {
        try (Link link = new Link()) {
            Publication publication = link.publish("lines");
            produce(link.writer(publication), 1, new AtomicInteger()).get();
            try (RawPeer peer = RawPeer.logIn(link.server)) {
                peer.subscribe("lines", 0, 1000);
                assertThat(peer.read(RawPeer.DATA).remaining()).isEqualTo(1000);
                peer.send(RawPeer.CREDIT, 1, RawPeer.payload(4).putInt(1000));
                assertThat(peer.read(RawPeer.DATA).remaining()).isEqualTo(30);
                peer.read(RawPeer.END);
            }

            assertThatThrownBy(publication.confirmation(0)::get).hasMessageContaining("has gone");
        }
    }

    @Test
    void aSilentSubscriberIsLostAfterTheTimeout() throws Exception {
        try (Link link = new Link(server -> server.withTimeout(Duration.ofSeconds(1)), client -> client);
                RawPeer silent = RawPeer.logIn(link.server)) {
            Publication publication = link.publish("lines");
            silent.subscribe("lines", 0, 1000);

            assertThatThrownBy(publication.confirmation(0)::get).hasMessageContaining("silent for 1000 ms");
        }
    }

    @Test
    void heartbeatsKeepAQuietLinkOpenWhicheverEndIsStricter() throws Exception {
        UnaryOperator<Endpoint> strict = endpoint -> endpoint.withTimeout(Duration.ofSeconds(1));
        try (Link strictServer = new Link(strict, client -> client);
                Link strictClient = new Link(server -> server, strict)) {
            List<LineGate> gates = LineGate.several(2, 1);
            List<Publication> publications = List.of(strictServer.publish("quiet"), strictClient.publish("quiet"));
            strictServer.subscribe("quiet", gates.get(0));
            strictClient.subscribe("quiet", gates.get(1));

            Thread.sleep(1500);

            for (int i = 0; i < 2; i++) {
                publications.get(i).subpartitions().get(0).end();
                assertThat(gates.get(i).readAll().get(0)).isEmpty();
            }
        }
    }

    @Test
    void closingAManagerFailsBothEndsAndEndsItsThread() throws Exception {
        long threads = networkThreads();
        try (Link link = new Link()) {
            Publication publication = link.publish("lines");
            LineGate lines = new LineGate(1);
            link.subscribe("lines", lines);
            link.assertCarriesRecords();
            Future<RemotePartition> missing = link.subscriber.request(link.endpoint, "missing");
            assertThat(networkThreads()).isGreaterThanOrEqualTo(2);

            link.subscriber.close();

            assertThatThrownBy(lines::readAll).hasMessageContaining("manager has closed");
            assertThatThrownBy(missing::get).hasMessageContaining("manager has closed");
            assertThatThrownBy(publication.confirmation(0)::get).hasMessageContaining("stopped subscribing");
        }
        for (int wait = 0; wait < 3000 && networkThreads() > threads; wait++) {
            Thread.sleep(10);
        }
        assertThat(networkThreads()).isLessThanOrEqualTo(threads);
    }

    private static long networkThreads() {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().startsWith("headrace network"))
                .count();
    }
}
