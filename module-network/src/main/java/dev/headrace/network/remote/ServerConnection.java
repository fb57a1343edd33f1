package dev.headrace.network.remote;

import dev.headrace.memory.MalformedDataException;
import dev.headrace.network.ExchangeClosedException;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The publisher's end of a connection. It serves the channels that have data and credit in turn, a message at a time. */
final class ServerConnection extends Connection {
    private static final SecureRandom RANDOM = new SecureRandom();

    private final PartitionServer server;
    private final String peer;
    private final byte[] challenge = new byte[16];
    private final Map<Integer, OutboundChannel> channels = new HashMap<>();
    private final Set<OutboundChannel> ready = new LinkedHashSet<>();

    ServerConnection(PartitionServer server, NetworkThread thread, Endpoint endpoint, Channel channel) {
        super(thread, endpoint, channel);
        this.server = server;
        peer = "The subscriber at " + String.valueOf(channel.remoteAddress()).replaceFirst(".*/", "");
    }

    @Override
    String peer() {
        return peer;
    }

    @Override
    void greet() {
        RANDOM.nextBytes(challenge);
        send(message(MessageType.CHALLENGE, 0).writeIntLE(timeoutMillis()).writeBytes(challenge));
    }

    @Override
    boolean accepts(MessageType type) {
        return switch (type) {
            case LOGIN -> !isWelcomed();
            case LOOKUP, SUBSCRIBE, CREDIT, CONFIRM, ABORT -> isWelcomed();
            default -> false;
        };
    }

    @Override
    void handle(MessageType type, int id, ByteBuf payload) throws MalformedDataException {
        switch (type) {
            case LOGIN -> logIn(payload.readIntLE(), ByteBufUtil.getBytes(payload));
            case LOOKUP -> lookUp(id, Wire.decode(payload));
            case SUBSCRIBE -> subscribe(id, payload.readLongLE(), payload.readIntLE(), payload.readUnsignedIntLE());
            default -> {
                // A channel that is not here may have been given up while this message was on its way.
                OutboundChannel outbound = channels.get(id);
                if (outbound != null) {
                    handle(type, outbound, payload);
                }
            }
        }
    }

    private void handle(MessageType type, OutboundChannel outbound, ByteBuf payload) throws MalformedDataException {
        switch (type) {
            case CREDIT -> outbound.addCredit(payload.readUnsignedIntLE());
            case CONFIRM -> outbound.confirm();
            default -> outbound.fail(new ExchangeClosedException(peer + " has left: " + Wire.decode(payload) + "."));
        }
    }

    private void logIn(int peerTimeoutMillis, byte[] proof) {
        if (MessageDigest.isEqual(endpoint.credentials.proof(challenge), proof)) {
            send(message(MessageType.WELCOME, 0));
            welcome(peerTimeoutMillis);
        } else {
            String reason = "the two ends do not have the same shared secret";
            leave("was refused: " + reason, reason);
        }
    }

    private void lookUp(int id, String name) {
        Publication publication = server.find(name);
        if (publication == null) {
            send(MessageType.NOT_FOUND, id, server.names().toString());
        } else {
            send(message(MessageType.FOUND, id)
                    .writeLongLE(publication.id)
                    .writeIntLE(publication.channels.size())
                    .writeBytes(publication.description));
        }
    }

    private void subscribe(int id, long publicationId, int subpartition, long credit) throws MalformedDataException {
        if (channels.containsKey(id)) {
            throw new MalformedDataException("channel " + id + " was opened twice");
        }
        Publication publication = server.find(publicationId);
        if (publication == null) {
            send(MessageType.ABORT, id, "it is no longer published");
            return;
        }
        if (subpartition < 0 || subpartition >= publication.channels.size()) {
            throw new MalformedDataException("there is no subpartition " + subpartition);
        }
        OutboundChannel outbound = publication.channels.get(subpartition);
        String refusal = outbound.refusal();
        if (refusal != null) {
            send(MessageType.ABORT, id, refusal);
            return;
        }
        channels.put(id, outbound);
        outbound.attach(this, id);
        outbound.addCredit(credit);
    }

    void forget(int id) {
        ready.remove(channels.remove(id));
    }

    /** The channel may have something to send. */
    void offer(OutboundChannel outbound) {
        ready.add(outbound);
        pump();
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A write that fails ends the connection.
    private void pump() {
        while (channel.isWritable() && !ready.isEmpty()) {
            OutboundChannel outbound = ready.iterator().next();
            ready.remove(outbound);
            ByteBuf message = outbound.nextMessage(channel.alloc());
            if (message != null) {
                ready.add(outbound);
                channel.write(Wire.seal(message));
            }
        }
        channel.flush();
    }

    @Override
    public void channelWritabilityChanged(ChannelHandlerContext context) {
        if (channel.isWritable()) {
            // Not from within the flush that made room, or a busy channel would keep this thread from reading.
            thread.execute(this::pump);
        }
    }

    @Override
    void lost(ExchangeClosedException cause) {
        server.lost(this, cause);
        for (OutboundChannel outbound : List.copyOf(channels.values())) {
            outbound.fail(cause);
        }
    }
}
