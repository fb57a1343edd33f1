package dev.headrace.network.remote;

import static java.util.Objects.requireNonNull;

import dev.headrace.memory.MalformedDataException;
import dev.headrace.network.ExchangeClosedException;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.handler.ssl.SslContext;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The subscriber's end of a connection, which all its requests and channels to one endpoint share. */
final class ClientConnection extends Connection {
    private final Map<Integer, PartitionRequest> requests = new HashMap<>();
    private final Map<Integer, Subscription> subscriptions = new HashMap<>();
    private final Set<Subscription> unannounced = new LinkedHashSet<>();
    private int nextId;
    private boolean reached;
    private @Nullable Integer serverTimeoutMillis;
    private @Nullable ExchangeClosedException loss;

    ClientConnection(NetworkThread thread, Endpoint endpoint) {
        super(thread, endpoint, new NioSocketChannel());
    }

    void connect(InetSocketAddress address, @Nullable SslContext tls) {
        install(tls == null ? null : tls.newHandler(channel.alloc(), endpoint.host, endpoint.port));
        channel.config().setConnectTimeoutMillis(0);
        thread.loop
                .register(channel)
                .addListener(registered -> channel.connect(address).addListener(connected -> {
                    if (!connected.isSuccess()) {
                        drop("cannot be reached: " + connected.cause().getMessage(), connected.cause());
                    }
                }));
    }

    @Override
    String peer() {
        return "The publisher at " + endpoint;
    }

    @Override
    void greet() {
        // Trying a free local port again and again can end with the system choosing that very port for this end.
        if (Objects.equals(channel.localAddress(), channel.remoteAddress())) {
            drop("cannot be reached: nothing listens there", null);
        } else {
            reached = true;
        }
    }

    @Override
    boolean accepts(MessageType type) {
        return switch (type) {
            case CHALLENGE -> serverTimeoutMillis == null;
            case WELCOME -> serverTimeoutMillis != null && !isWelcomed();
            case FOUND, NOT_FOUND, DATA, END, ABORT -> isWelcomed();
            default -> false;
        };
    }

    @Override
    void handle(MessageType type, int id, ByteBuf payload) throws MalformedDataException {
        switch (type) {
            case CHALLENGE -> {
                serverTimeoutMillis = payload.readIntLE();
                byte[] proof = endpoint.credentials.proof(ByteBufUtil.getBytes(payload));
                send(message(MessageType.LOGIN, 0).writeIntLE(timeoutMillis()).writeBytes(proof));
            }
            case WELCOME -> {
                welcome(requireNonNull(serverTimeoutMillis));
                Map.copyOf(requests).forEach(this::sendLookUp);
            }
            case FOUND, NOT_FOUND -> answer(type, id, payload);
            default -> {
                // A channel that is not here may have been given up while this message was on its way.
                Subscription subscription = subscriptions.get(id);
                if (subscription != null) {
                    handle(type, subscription, payload);
                }
            }
        }
    }

    private void handle(MessageType type, Subscription subscription, ByteBuf payload) throws MalformedDataException {
        switch (type) {
            case DATA -> {
                unannounced.add(subscription);
                subscription.receive(payload);
            }
            case END -> subscription.end();
            default -> subscription.fail(new ExchangeClosedException(peer() + " says: " + Wire.decode(payload) + "."));
        }
    }

    @Override
    public void channelReadComplete(ChannelHandlerContext context) {
        unannounced.forEach(Subscription::announce);
        unannounced.clear();
    }

    void lookUp(PartitionRequest request) {
        int id = nextId++;
        requests.put(id, request);
        if (isWelcomed()) {
            sendLookUp(id, request);
        }
    }

    private void sendLookUp(int id, PartitionRequest request) {
        send(MessageType.LOOKUP, id, request.name);
    }

    private void answer(MessageType type, int id, ByteBuf payload) throws MalformedDataException {
        PartitionRequest request = requests.get(id);
        if (request == null) {
            throw new MalformedDataException("it answered a request that was never made");
        }
        if (type == MessageType.NOT_FOUND) {
            request.retry(new ExchangeClosedException(peer() + " offers only " + Wire.decode(payload) + "."));
        } else {
            long publication = payload.readLongLE();
            int subpartitions = payload.readIntLE();
            if (subpartitions < 1 || subpartitions > PartitionServer.MOST_SUBPARTITIONS) {
                throw new MalformedDataException("a partition has " + subpartitions + " subpartitions");
            }
            request.result.complete(
                    new RemotePartition(this, request.name, publication, subpartitions, ByteBufUtil.getBytes(payload)));
        }
        requests.remove(id);
    }

    /** Returns the channel's id. If the connection is lost already, the subscription fails. */
    int register(Subscription subscription) {
        int id = nextId++;
        if (loss == null) {
            subscriptions.put(id, subscription);
        } else {
            subscription.fail(loss);
        }
        return id;
    }

    void forget(Subscription subscription, int id) {
        subscriptions.remove(id, subscription);
    }

    @Override
    void lost(ExchangeClosedException cause) {
        loss = cause;
        for (Subscription subscription : List.copyOf(subscriptions.values())) {
            subscription.fail(cause);
        }
        for (PartitionRequest request : List.copyOf(requests.values())) {
            if (reached && !isWelcomed()) {
                request.refused(cause);
            } else {
                request.retry(cause);
            }
        }
        requests.clear();
    }
}
