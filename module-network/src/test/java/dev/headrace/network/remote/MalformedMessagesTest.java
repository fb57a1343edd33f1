package dev.headrace.network.remote;

import static dev.headrace.network.remote.RawPeer.message;
import static dev.headrace.network.remote.RawPeer.payload;
import static dev.headrace.network.remote.RawPeer.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headrace.memory.LittleEndian;
import dev.headrace.network.LineGate;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class MalformedMessagesTest {
    private interface Misdeed {
        void commit(RawPeer peer) throws IOException;
    }

    private static String refusal(RawPeer peer, Misdeed misdeed) throws IOException {
        try (peer) {
            misdeed.commit(peer);
            return peer.readText(RawPeer.GOODBYE);
        }
    }

    private static byte[] header(int type, int length) {
        byte[] header = message(type, 0, payload(0));
        LittleEndian.putInt(header, 4, length);
        return header;
    }

    @Test
    void theServerRefusesABadHandshakeAndServesOn() throws Exception {
        Map<String, Misdeed> misdeeds = Map.of(
                "not a Headrace link", peer -> peer.write("GET / HTTP/1.1\r\n\r\n".getBytes(StandardCharsets.UTF_8)),
                "version 2", peer -> peer.write(new byte[] {'H', 'R', 'L', 'K', 2, 0, 0, 0}),
                "LOOKUP message came out of turn",
                        peer -> {
                            peer.write(RawPeer.PREAMBLE);
                            peer.send(RawPeer.LOOKUP, 0, text("lines"));
                        },
                "limit of 4 to 36",
                        peer -> {
                            peer.write(RawPeer.PREAMBLE);
                            peer.write(header(RawPeer.LOGIN, 37));
                        });
        try (Link link = new Link()) {
            for (var misdeed : misdeeds.entrySet()) {
                assertThat(refusal(RawPeer.connect(link.server), misdeed.getValue()))
                        .contains(misdeed.getKey());
            }
            link.assertCarriesRecords();
        }
    }

    @Test
    void theServerRefusesABadMessageAndServesOn() throws Exception {
        Map<String, Misdeed> misdeeds = new LinkedHashMap<>();
        misdeeds.put("unknown type 200", peer -> peer.write(header(200, 0)));
        misdeeds.put("4294967295 bytes", peer -> peer.write(header(RawPeer.LOOKUP, -1)));
        misdeeds.put("4097 bytes", peer -> peer.write(header(RawPeer.LOOKUP, 4097)));
        misdeeds.put("15 bytes", peer -> peer.send(RawPeer.SUBSCRIBE, 1, payload(15)));
        misdeeds.put("DATA message came out of turn", peer -> peer.send(RawPeer.DATA, 1, payload(1)));
        misdeeds.put("LOGIN message came out of turn", peer -> peer.send(RawPeer.LOGIN, 1, payload(4)));
        misdeeds.put("checksum", peer -> {
            byte[] damaged = message(RawPeer.LOOKUP, 0, text("lines"));
            damaged[14] ^= 1;
            peer.write(damaged);
        });
        misdeeds.put("no subpartition -1", peer -> peer.subscribe("lines", -1, 1));
        misdeeds.put("credit is over the limit", peer -> peer.subscribe("lines", 0, -1));
        misdeeds.put("confirmed before its end", peer -> {
            peer.subscribe("lines", 1, 1);
            peer.send(RawPeer.CONFIRM, 1, payload(0));
        });
        misdeeds.put("opened twice", peer -> {
            peer.subscribe("lines", 2, 1);
            peer.subscribe("lines", 3, 1);
        });
        try (Link link = new Link()) {
            Publication publication = link.server.publish("lines", new byte[0], 4);
            for (var misdeed : misdeeds.entrySet()) {
                assertThat(refusal(RawPeer.logIn(link.server), misdeed.getValue()))
                        .contains(misdeed.getKey());
            }
            assertThatThrownBy(publication.confirmation(1)::get).hasMessageContaining("broke the protocol");
            link.assertCarriesRecords();
        }
    }

    @Property(seed = "5", tries = 60)
    void noMessagesDisturbAnotherSubscriber(@ForAll @Size(max = 5) List<@Size(min = 2, max = 22) List<Byte>> messages)
            throws Exception {
        try (Link link = new Link()) {
            Publication publication = link.publish("lines");
            LineGate lines = new LineGate(1);
            link.subscribe("lines", lines);
            try (RawPeer peer = RawPeer.logIn(link.server)) {
                ByteArrayOutputStream bytes = new ByteArrayOutputStream();
                for (List<Byte> noise : messages) {
                    ByteBuffer payload = payload(noise.size() - 2);
                    noise.subList(2, noise.size()).forEach(payload::put);
                    bytes.write(message(noise.get(0) & 15, noise.get(1) & 1, payload));
                }
                peer.write(bytes.toByteArray());
                peer.finishWriting();
                peer.awaitHangUp();
            }

            publication.subpartitions().get(0).end();

            assertThat(lines.readAll().get(0)).isEmpty();
        }
    }

    @Test
    void messagesMayArriveAByteAtATime() throws Exception {
        try (Link link = new Link();
                RawPeer peer = RawPeer.logIn(link.server)) {
            link.publish("lines");
            for (byte next : message(RawPeer.LOOKUP, 9, text("other"))) {
                peer.write(new byte[] {next});
            }

            assertThat(peer.readText(RawPeer.NOT_FOUND)).isEqualTo("[lines]");
            assertThat(peer.channel()).isEqualTo(9);
        }
    }

    @Test
    void aPeerThatAsksAndNeverReadsIsDropped() throws Exception {
        try (Link link = new Link();
                RawPeer peer = RawPeer.logIn(link.server)) {
            Publication publication = link.server.publish("lines", new byte[1 << 20], 1);
            peer.subscribe("lines", 0, 1);
            ByteArrayOutputStream requests = new ByteArrayOutputStream();
            for (int i = 0; i < 60; i++) {
                requests.write(message(RawPeer.LOOKUP, 0, text("lines")));
            }
            peer.write(requests.toByteArray());

            assertThatThrownBy(publication.confirmation(0)::get).hasMessageContaining("does not read");
        }
    }

    @Test
    void aPeerThatNeverLogsInIsDropped() throws Exception {
        try (Link link = new Link(server -> server.withTimeout(Duration.ofMillis(500)), client -> client);
                RawPeer peer = RawPeer.connect(link.server)) {
            peer.awaitHangUp();
        }
    }

    @Test
    void peersThatNeverLogInCannotKeepOthersOut() throws Exception {
        List<RawPeer> strangers = new ArrayList<>();
        try (Link link = new Link(server -> server.withTimeout(Duration.ofHours(1)), client -> client)) {
            while (strangers.size() < PartitionServer.MOST_CONNECTIONS) {
                strangers.add(RawPeer.connect(link.server));
            }

            link.assertCarriesRecords();

            strangers.get(0).awaitHangUp();
        } finally {
            for (RawPeer stranger : strangers) {
                stranger.close();
            }
        }
    }

    @Test
    void aSubscriberFailsClearlyWhateverItsPublisherDoes() throws Exception {
        Map<String, Misdeed> misdeeds = new LinkedHashMap<>();
        misdeeds.put("has gone", RawPeer::close);
        misdeeds.put("silent for 1000 ms", peer -> {});
        misdeeds.put("past its credit", peer -> peer.send(RawPeer.DATA, peer.channel(), payload(32 * 1024 + 1)));
        misdeeds.put("outside the limit", peer -> peer.write(header(RawPeer.DATA, 1 << 30)));
        misdeeds.put("never made", peer -> peer.send(RawPeer.NOT_FOUND, 77, payload(0)));
        misdeeds.put("says: two lines", peer -> peer.send(RawPeer.ABORT, peer.channel(), text("two\nlines")));
        misdeeds.put("in the middle of a record", peer -> {
            peer.send(RawPeer.DATA, peer.channel(), payload(5).putInt(400));
            peer.send(RawPeer.END, peer.channel(), payload(0));
        });
        for (var misdeed : misdeeds.entrySet()) {
            try (ConnectionManager manager = new ConnectionManager();
                    ServerSocket listener = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
                Endpoint endpoint = Endpoint.loopback(listener.getLocalPort())
                        .withWindow(32 * 1024)
                        .withTimeout(Duration.ofSeconds(1));
                Future<RemotePartition> partition = manager.request(endpoint, "lines");
                try (RawPeer peer = new RawPeer(listener.accept())) {
                    peer.write(RawPeer.PREAMBLE);
                    peer.send(RawPeer.CHALLENGE, 0, payload(20).putInt(30_000));
                    peer.read(RawPeer.LOGIN);
                    peer.send(RawPeer.WELCOME, 0, payload(0));
                    peer.read(RawPeer.LOOKUP);
                    peer.send(
                            RawPeer.FOUND,
                            peer.channel(),
                            payload(12).putLong(1).putInt(1));
                    LineGate lines = new LineGate(1);
                    partition.get().subscribe(0, lines.gate.channel(0));
                    peer.read(RawPeer.SUBSCRIBE);

                    misdeed.getValue().commit(peer);

                    assertThatThrownBy(lines::readAll)
                            .isInstanceOf(IOException.class)
                            .hasMessageContaining(misdeed.getKey());
                }
            }
        }
    }
}
