package dev.headrace.network.remote;

import static java.util.Objects.requireNonNull;

import dev.headrace.memory.MalformedDataException;
import dev.headrace.network.ExchangeClosedException;
import io.netty.buffer.ByteBuf;
import io.netty.channel.AdaptiveRecvByteBufAllocator;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.WriteBufferWaterMark;
import io.netty.handler.codec.DecoderException;
import io.netty.handler.ssl.SslHandler;
import io.netty.handler.timeout.IdleStateEvent;
import io.netty.handler.timeout.IdleStateHandler;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/**
 * What both ends of a connection do: greet, keep each other's heartbeat, and leave with a reason.
 *
 * <p><b>Thread:</b> the network thread only.
 */
@SuppressWarnings("FutureReturnValueIgnored") // A write that fails ends the connection, which is handled here.
abstract class Connection extends ChannelInboundHandlerAdapter {
    // The peer closes the socket on reading a goodbye. Closing first could reset it, and lose what went just before.
    private static final Duration LINGER = Duration.ofSeconds(1);
    // Data stops at the high mark, so only answers to a peer that asks and never reads can reach the limit.
    private static final WriteBufferWaterMark WRITE_AHEAD = new WriteBufferWaterMark(256 * 1024, 512 * 1024);
    private static final long MOST_UNSENT_BYTES = 16 << 20;
    private static final int HEARTBEATS_PER_TIMEOUT = 4;

    final NetworkThread thread;
    final Endpoint endpoint;
    final Channel channel;
    private final List<Future<?>> timers = new ArrayList<>();
    private boolean welcomed;
    private boolean open = true;

    Connection(NetworkThread thread, Endpoint endpoint, Channel channel) {
        this.thread = thread;
        this.endpoint = endpoint;
        this.channel = channel;
    }

    /** Who is at the other end, as the subject of a sentence. */
    abstract String peer();

    /** The socket is connected, and the preamble is on its way. */
    abstract void greet();

    abstract boolean accepts(MessageType type);

    /** The payload has a length that its type allows, and is valid during this call only. */
    abstract void handle(MessageType type, int id, ByteBuf payload) throws MalformedDataException;

    /** Called once. The connection carries nothing more. */
    abstract void lost(ExchangeClosedException cause);

    /** Takes charge of the socket. */
    final void install(@Nullable SslHandler tls) {
        thread.opened(this);
        channel.config()
                .setWriteBufferWaterMark(WRITE_AHEAD)
                .setRecvByteBufAllocator(new AdaptiveRecvByteBufAllocator(512, 2048, 256 * 1024));
        channel.pipeline().addLast(new IdleStateHandler(endpoint.timeout.toMillis(), 0, 0, TimeUnit.MILLISECONDS));
        if (tls != null) {
            tls.setHandshakeTimeoutMillis(0);
            channel.pipeline().addLast(tls);
        }
        channel.pipeline().addLast(new MessageDecoder(this), this);
        channel.closeFuture().addListener(closed -> {
            // Later, so that a failure to connect or a TLS alert is known first.
            thread.execute(this::socketClosed);
        });
        timers.add(thread.schedule(endpoint.timeout, () -> {
            if (!welcomed) {
                drop("did not complete the handshake within " + endpoint.timeout.toMillis() + " ms", null);
            }
        }));
    }

    private void socketClosed() {
        end(
                welcomed
                        ? "has gone: its connection closed"
                        : "hung up during the handshake; does only one end use TLS?",
                null);
        timers.forEach(timer -> timer.cancel(false));
        thread.closed(this);
    }

    @Override
    public final void channelActive(ChannelHandlerContext context) {
        channel.writeAndFlush(Wire.preamble(channel.alloc()));
        greet();
    }

    final boolean isOpen() {
        return open;
    }

    final boolean isWelcomed() {
        return welcomed;
    }

    /** The handshake is complete. Each end beats at the pace that the other's time-out needs. */
    final void welcome(int peerTimeoutMillis) {
        welcomed = true;
        long period = Math.max(peerTimeoutMillis, Endpoint.SHORTEST_TIMEOUT.toMillis()) / HEARTBEATS_PER_TIMEOUT;
        timers.add(thread.loop.scheduleWithFixedDelay(
                () -> send(message(MessageType.HEARTBEAT, 0)), period, period, TimeUnit.MILLISECONDS));
    }

    final int timeoutMillis() {
        return Math.toIntExact(endpoint.timeout.toMillis());
    }

    final boolean expects(MessageType type) {
        return type == MessageType.GOODBYE || (type == MessageType.HEARTBEAT ? welcomed : accepts(type));
    }

    final void receive(MessageType type, int id, ByteBuf payload) throws MalformedDataException {
        if (type == MessageType.GOODBYE) {
            drop("closed the connection: " + Wire.decode(payload), null);
        } else if (type != MessageType.HEARTBEAT) {
            handle(type, id, payload);
        }
    }

    /** A message for {@link #send}, whose payload is still to be written. */
    final ByteBuf message(MessageType type, int id) {
        return Wire.start(channel.alloc(), type, id, type.shortest);
    }

    final void send(MessageType type, int id, String text) {
        send(message(type, id).writeBytes(Wire.encode(text)));
    }

    /** Takes over the message. */
    final void send(ByteBuf message) {
        if (!open) {
            message.release();
            return;
        }
        channel.writeAndFlush(Wire.seal(message));
        if (channel.isActive() && channel.bytesBeforeWritable() > MOST_UNSENT_BYTES) {
            drop("does not read what it asks for", null);
        }
    }

    final void violated(MalformedDataException violation) {
        leave("broke the protocol: " + violation.getMessage(), requireNonNull(violation.getMessage()));
    }

    /** Ends the connection in good order. {@code what} follows the peer's name here, and {@code reason} is for the peer. */
    final void leave(String what, String reason) {
        if (!open || !channel.isActive()) {
            drop(what, null);
            return;
        }
        send(MessageType.GOODBYE, 0, reason);
        end(what, null);
        timers.add(thread.schedule(LINGER, channel::close));
    }

    /** Ends the connection at once. */
    final void drop(String what, @Nullable Throwable cause) {
        end(what, cause);
        channel.close();
    }

    private void end(String what, @Nullable Throwable cause) {
        if (open) {
            open = false;
            String message = peer() + " " + what + (what.endsWith("?") ? "" : ".");
            lost(cause == null ? new ExchangeClosedException(message) : new ExchangeClosedException(message, cause));
        }
    }

    @Override
    public final void userEventTriggered(ChannelHandlerContext context, Object event) {
        if (event instanceof IdleStateEvent) {
            drop("has been silent for " + endpoint.timeout.toMillis() + " ms, and counts as lost", null);
        }
    }

    @Override
    public final void exceptionCaught(ChannelHandlerContext context, Throwable thrown) {
        Throwable cause = thrown instanceof DecoderException && thrown.getCause() != null ? thrown.getCause() : thrown;
        if (cause instanceof SSLException) {
            drop("failed at TLS: " + cause.getMessage(), cause);
        } else {
            drop("has gone: " + cause, cause);
        }
    }
}
