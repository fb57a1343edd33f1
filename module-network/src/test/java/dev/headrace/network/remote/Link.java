package dev.headrace.network.remote;

import static dev.headrace.network.Script.STRINGS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headrace.network.LineGate;
import dev.headrace.network.NetworkBufferPool;
import dev.headrace.network.PipelinedPartition;
import dev.headrace.network.RecordWriter;
import java.io.IOException;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;

/** A server on a free loopback port, and a second manager from which to subscribe. */
final class Link implements AutoCloseable {
    final ConnectionManager publisher = new ConnectionManager();
    final ConnectionManager subscriber = new ConnectionManager();
    final NetworkBufferPool pool = new NetworkBufferPool(64);
    final PartitionServer server;
    final Endpoint endpoint;

    Link() throws IOException {
        this(UnaryOperator.identity(), UnaryOperator.identity());
    }

    Link(UnaryOperator<Endpoint> serverSettings, UnaryOperator<Endpoint> clientSettings) throws IOException {
        server = publisher.listen(serverSettings.apply(Endpoint.loopback(0)));
        endpoint = clientSettings.apply(Endpoint.loopback(server.port()));
    }

    Publication publish(String name) throws IOException {
        return server.publish(name, new byte[0], 1);
    }

    RecordWriter writer(Publication publication) {
        return new RecordWriter(new PipelinedPartition(pool, 8, publication.subpartitions()));
    }

    RemotePartition find(String name) throws Exception {
        return subscriber.request(endpoint, name).get(30, TimeUnit.SECONDS);
    }

    Subscription subscribe(String name, LineGate lines) throws Exception {
        return find(name).subscribe(0, lines.gate.channel(0));
    }

    /** Sends one record through a publication of its own. */
    void assertCarriesRecords() throws Exception {
        try (Publication publication = publish("probe")) {
            RecordWriter writer = writer(publication);
            writer.emit("hello", STRINGS, 0);
            writer.finish();
            LineGate lines = new LineGate(1);
            Subscription subscription = subscribe("probe", lines);
            assertThat(lines.readAll().get(0)).containsExactly("hello");
            subscription.confirm();
            publication.confirmation(0).get(30, TimeUnit.SECONDS);
        }
    }

    @Override
    public void close() {
        subscriber.close();
        publisher.close();
    }
}
