package dev.headrace.network.remote;

import io.netty.handler.ssl.SslContext;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Both ends of remote channels, on one daemon thread: it listens for subscribers, and it requests partitions from other
 * processes. All requests and channels to equal endpoints share one connection.
 *
 * <p><b>Thread:</b> any.
 */
public final class ConnectionManager implements AutoCloseable {
    private final NetworkThread thread = new NetworkThread();

    // The network thread's.
    private final Map<Endpoint, ClientConnection> clients = new HashMap<>();

    // Guarded by this.
    private final List<PartitionServer> servers = new ArrayList<>();
    private final List<PartitionRequest> requests = new ArrayList<>();
    private boolean closed;

    /** Opens no port and no connection. */
    public ConnectionManager() {}

    /**
     * Starts to listen.
     *
     * @throws IllegalArgumentException before anything is bound, if the endpoint is neither loopback nor protected
     */
    public PartitionServer listen(Endpoint endpoint) throws IOException {
        requireOpen();
        // Binding waits for the network thread, which may itself be calling this manager, so not under the lock.
        PartitionServer server = new PartitionServer(thread, endpoint);
        synchronized (this) {
            // A manager that has closed meanwhile closes the port as its thread ends.
            requireOpen();
            servers.removeIf(PartitionServer::isClosed);
            servers.add(server);
        }
        return server;
    }

    /**
     * Looks for a partition, until it is there or the endpoint's wait for a peer is over. Cancelling the result stops
     * that. Dependent actions may run on the network thread, and must not block it.
     *
     * @throws IllegalArgumentException before anything is dialled, if the endpoint is neither loopback nor protected
     */
    public CompletableFuture<RemotePartition> request(Endpoint endpoint, String name) throws IOException {
        Wire.requireValidName(name);
        InetSocketAddress address = endpoint.resolve();
        SslContext tls = Tls.forClient(endpoint, address);
        PartitionRequest request =
                new PartitionRequest(thread, endpoint, name, next -> send(next, endpoint, address, tls));
        synchronized (this) {
            requireOpen();
            requests.removeIf(earlier -> earlier.result.isDone());
            requests.add(request);
            thread.execute(request::attempt);
        }
        return request.result;
    }

    private void send(
            PartitionRequest request, Endpoint endpoint, InetSocketAddress address, @Nullable SslContext tls) {
        clients.values().removeIf(connection -> !connection.isOpen());
        ClientConnection connection = clients.get(endpoint);
        if (connection != null) {
            connection.lookUp(request);
            return;
        }
        connection = new ClientConnection(thread, endpoint);
        clients.put(endpoint, connection);
        connection.lookUp(request);
        connection.connect(address, tls);
    }

    private synchronized void requireOpen() {
        if (closed) {
            throw new IllegalStateException("The connection manager has closed.");
        }
    }

    /** Fails whatever is still open, here and at its peer, and waits until the thread has ended: about a second at most. */
    @Override
    public void close() {
        synchronized (this) {
            if (!closed) {
                closed = true;
                List<PartitionServer> listening = List.copyOf(servers);
                List<PartitionRequest> waiting = List.copyOf(requests);
                thread.execute(() -> shutDown(listening, waiting));
            }
        }
        thread.awaitStop();
    }

    private void shutDown(List<PartitionServer> listening, List<PartitionRequest> waiting) {
        listening.forEach(PartitionServer::shutDown);
        for (PartitionRequest request : waiting) {
            request.fail(": the connection manager has closed.", new CancellationException());
        }
        for (ClientConnection connection : clients.values()) {
            connection.leave("was cut off: the connection manager has closed", "it has stopped subscribing");
        }
        thread.stop();
    }
}
