package dev.headrace.network.remote;

import static java.util.Objects.requireNonNull;

import dev.headrace.memory.MalformedDataException;
import dev.headrace.memory.MemorySegment;
import dev.headrace.memory.MemorySegmentPool;
import dev.headrace.network.Buffer;
import dev.headrace.network.BufferBuilder;
import dev.headrace.network.ExchangeClosedException;
import dev.headrace.network.InputChannel;
import io.netty.buffer.ByteBuf;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * The subscriber's end of one channel. Call {@link #confirm} once it has been read to its end, and close it in any case.
 *
 * <p><b>Flow control:</b> the channel has a window of segments to itself, and the publisher has credit for exactly the
 * bytes that are free in it. So whatever arrives has a place at once, and a stalled reader holds up no other channel.
 *
 * <p><b>Thread:</b> any.
 */
public final class Subscription implements AutoCloseable {
    private final ClientConnection connection;
    private final InputChannel target;
    private final String subject;
    private final MemorySegmentPool window;
    private final int segmentsPerGrant;
    private final AtomicInteger freed = new AtomicInteger();

    // The network thread's.
    private int id = -1;
    private long credit;
    private @Nullable BufferBuilder builder;
    private int filled;
    private boolean ended;
    private boolean over;

    Subscription(ClientConnection connection, InputChannel target, String subject) {
        this.connection = connection;
        this.target = target;
        this.subject = subject;
        window = new MemorySegmentPool(connection.endpoint.window / MemorySegment.DEFAULT_SIZE);
        segmentsPerGrant = Math.max(1, window.capacity() / 4);
    }

    /** Tells the publisher that every record has been dealt with. The gate must have reported the channel's end. */
    public void confirm() {
        connection.thread.execute(() -> {
            if (ended && !over) {
                connection.send(connection.message(MessageType.CONFIRM, id));
                finish();
            }
            leave();
        });
    }

    /** Unless it has been confirmed, the publisher fails, and so does the gate if the channel has not ended. */
    @Override
    public void close() {
        connection.thread.execute(this::leave);
    }

    /** The segments that are being filled or waiting to be read. */
    int segmentsInUse() {
        return window.lent();
    }

    void open(long publication, int subpartition) {
        id = connection.register(this);
        credit = (long) window.capacity() * window.segmentSize();
        connection.send(connection
                .message(MessageType.SUBSCRIBE, id)
                .writeLongLE(publication)
                .writeIntLE(subpartition)
                .writeIntLE((int) credit));
    }

    void receive(ByteBuf bytes) throws MalformedDataException {
        if (ended || bytes.readableBytes() > credit) {
            throw new MalformedDataException("a channel carried data past its " + (ended ? "end" : "credit"));
        }
        credit -= bytes.readableBytes();
        while (bytes.isReadable() && !over) {
            if (builder == null) {
                builder = new BufferBuilder(requireNonNull(window.tryRequest()), this::recycle);
            }
            int part = Math.min(bytes.readableBytes(), window.segmentSize() - filled);
            bytes.readBytes(builder.array(), filled, part);
            filled += part;
            if (filled == window.segmentSize()) {
                publish();
                releaseBuilder();
            }
        }
    }

    private void publish() {
        Buffer slice = builder == null ? null : builder.sliceTo(filled);
        try {
            if (slice != null) {
                target.deliver(slice);
            }
        } catch (ExchangeClosedException e) {
            leave();
        }
    }

    private void releaseBuilder() {
        if (builder != null) {
            builder.release();
            builder = null;
            filled = 0;
        }
    }

    /** The socket has run dry. */
    void announce() {
        publish();
        target.announce();
    }

    /** On the thread that lets go of the segment last, which is mostly the reader's. */
    private void recycle(MemorySegment segment) {
        segment.release();
        if (freed.incrementAndGet() == segmentsPerGrant) {
            connection.thread.execute(this::grant);
        }
    }

    private void grant() {
        int bytes = freed.getAndSet(0) * window.segmentSize();
        if (!ended && !over) {
            credit += bytes;
            connection.send(connection.message(MessageType.CREDIT, id).writeIntLE(bytes));
        }
    }

    void end() throws MalformedDataException {
        if (ended) {
            throw new MalformedDataException("a channel ended twice");
        }
        publish();
        releaseBuilder();
        if (!over) {
            ended = true;
            target.end();
        }
    }

    private void leave() {
        if (!over) {
            connection.send(MessageType.ABORT, id, "it stopped before it had read the whole stream");
            fail(new ExchangeClosedException("The subscription was closed."));
        }
    }

    /** A channel whose end has arrived is whole, whatever happens to the publisher afterwards. */
    void fail(ExchangeClosedException cause) {
        if (!over && !ended) {
            target.fail(new ExchangeClosedException(subject + " is incomplete. " + cause.getMessage(), cause));
        }
        finish();
    }

    private void finish() {
        over = true;
        connection.forget(this, id);
        releaseBuilder();
        window.close();
    }
}
