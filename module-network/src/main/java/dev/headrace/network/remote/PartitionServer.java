package dev.headrace.network.remote;

import dev.headrace.network.ExchangeClosedException;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFactory;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ServerChannel;
import io.netty.channel.socket.SocketProtocolFamily;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.handler.ssl.SslContext;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.net.Inet4Address;
import java.net.InetSocketAddress;
import java.nio.channels.spi.SelectorProvider;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * A listening port that offers named partitions.
 *
 * <p><b>Thread:</b> any.
 */
public final class PartitionServer implements AutoCloseable {
    static final int MOST_CONNECTIONS = 1024;
    static final int MOST_SUBPARTITIONS = 1 << 15;
    private static final int WARNINGS = 10;

    private final NetworkThread thread;
    private final Endpoint endpoint;
    private final @Nullable SslContext tls;
    private final Channel listener;
    private final int port;
    private final Map<String, Publication> publications = new TreeMap<>();
    private final Set<ServerConnection> connections = new LinkedHashSet<>();
    private int refusals;
    private volatile boolean closed;

    PartitionServer(NetworkThread thread, Endpoint endpoint) throws IOException {
        this.thread = thread;
        this.endpoint = endpoint;
        InetSocketAddress address = endpoint.resolve();
        tls = Tls.forServer(endpoint, address);
        ChannelFuture bound = bind(address).awaitUninterruptibly();
        if (!bound.isSuccess()) {
            throw new IOException(
                    "Cannot listen on %s: %s. Choose another port or address."
                            .formatted(endpoint, bound.cause().getMessage()),
                    bound.cause());
        }
        listener = bound.channel();
        port = ((InetSocketAddress) listener.localAddress()).getPort();
    }

    private ChannelFuture bind(InetSocketAddress address) {
        // Left to itself, the JDK takes 0.0.0.0 to mean every IPv6 address as well.
        SocketProtocolFamily family =
                address.getAddress() instanceof Inet4Address ? SocketProtocolFamily.INET : SocketProtocolFamily.INET6;
        ChannelFactory<ServerChannel> sockets = () -> new NioServerSocketChannel(SelectorProvider.provider(), family);
        return new ServerBootstrap()
                .group(thread.loop)
                .channelFactory(sockets)
                .childHandler(new ChannelInitializer<>() {
                    @Override
                    protected void initChannel(Channel socket) {
                        accept(socket);
                    }
                })
                .bind(address);
    }

    private void accept(Channel socket) {
        if (closed || (connections.size() >= MOST_CONNECTIONS && !evictStranger())) {
            var unused = socket.close();
            return;
        }
        ServerConnection connection = new ServerConnection(this, thread, endpoint, socket);
        connections.add(connection);
        connection.install(tls == null ? null : tls.newHandler(socket.alloc()));
    }

    /** Sockets that never log in must not keep out those that would. */
    private boolean evictStranger() {
        for (ServerConnection connection : connections) {
            if (!connection.isWelcomed()) {
                connection.drop(
                        "had not logged in when the limit of " + MOST_CONNECTIONS + " connections was reached", null);
                return true;
            }
        }
        return false;
    }

    /** The port in use, which is the way to learn it when the endpoint's was 0. */
    public int port() {
        return port;
    }

    /**
     * Offers a partition until the result is closed.
     *
     * @param description at most 1 MiB that a subscriber sees before it subscribes, such as a serializer snapshot
     */
    public Publication publish(String name, byte[] description, int subpartitions) throws IOException {
        Wire.requireValidName(name);
        if (description.length > Wire.LONGEST_DESCRIPTION || subpartitions < 1 || subpartitions > MOST_SUBPARTITIONS) {
            throw new IllegalArgumentException(
                    "\"%s\" has %d subpartitions and a description of %d bytes; the limits are 1 to %d, and 1 MiB."
                            .formatted(name, subpartitions, description.length, MOST_SUBPARTITIONS));
        }
        Publication publication = new Publication(this, thread, name, description.clone(), subpartitions);
        AtomicBoolean added = new AtomicBoolean();
        thread.executeAndWait(() -> {
            if (!closed && publications.putIfAbsent(name, publication) == null) {
                publication.awaitSubscribers(endpoint.peerWait, toString());
                added.set(true);
            }
        });
        if (!added.get()) {
            throw new IOException("Cannot publish \"%s\" on %s: %s."
                    .formatted(name, this, closed ? "the server has closed" : "that name is in use there"));
        }
        return publication;
    }

    @Nullable
    Publication find(String name) {
        return publications.get(name);
    }

    @Nullable
    Publication find(long id) {
        return publications.values().stream()
                .filter(publication -> publication.id == id)
                .findAny()
                .orElse(null);
    }

    Set<String> names() {
        return publications.keySet();
    }

    void remove(Publication publication) {
        publications.remove(publication.name, publication);
    }

    void lost(ServerConnection connection, ExchangeClosedException cause) {
        connections.remove(connection);
        if (!connection.isWelcomed() && !closed) {
            // Anyone who can reach the port can cause these, so they must not fill the log.
            refusals = Math.min(refusals + 1, WARNINGS + 1);
            System.getLogger("dev.headrace.network")
                    .log(refusals <= WARNINGS ? Level.WARNING : Level.DEBUG, "{0}: {1}", this, cause.getMessage());
        }
    }

    boolean isClosed() {
        return closed;
    }

    void shutDown() {
        closed = true;
        var unused = listener.close();
        List.copyOf(publications.values()).forEach(Publication::withdraw);
        for (ServerConnection connection : List.copyOf(connections)) {
            connection.leave("was cut off: the server has closed", "it has stopped publishing");
        }
    }

    /** Closes its publications and connections, and stops listening. */
    @Override
    public void close() {
        thread.executeAndWait(this::shutDown);
    }

    /** The host and port. */
    @Override
    public String toString() {
        return endpoint.host + ":" + port;
    }
}
