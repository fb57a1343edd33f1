package dev.headrace.network.remote;

import static java.util.Objects.requireNonNull;

import dev.headrace.memory.MalformedDataException;
import dev.headrace.network.Buffer;
import dev.headrace.network.BufferReceiver;
import dev.headrace.network.ExchangeClosedException;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * The publisher's end of one channel. Buffers wait here for a subscriber and its credit, and so hold the producer back.
 *
 * <p><b>Thread:</b> the producer calls the {@link BufferReceiver} methods, and the network thread the rest. Only the
 * network thread takes buffers off the queue and releases them.
 */
final class OutboundChannel implements BufferReceiver {
    // About one message's worth. The producer announces the rest when it pauses.
    private static final int BYTES_PER_WAKE_UP = Wire.LONGEST_DATA;

    final CompletableFuture<@Nullable Void> confirmation = new CompletableFuture<>();

    private final NetworkThread thread;
    private final String subject;
    private final Runnable offer = this::offer;

    // Guarded by this.
    private final Deque<Buffer> queue = new ArrayDeque<>();
    private long queued;
    private long unannounced;
    private boolean offerPending;
    private boolean ended;
    private @Nullable ExchangeClosedException failure;

    private @Nullable ServerConnection connection;
    private int id;
    private boolean taken;
    private long credit;
    private int sentOfFirst;
    private boolean endSent;

    OutboundChannel(NetworkThread thread, String subject) {
        this.thread = thread;
        this.subject = subject;
    }

    @Override
    public void deliver(Buffer buffer) throws ExchangeClosedException {
        synchronized (this) {
            if (failure != null) {
                buffer.release();
                requireLive();
            }
            queue.add(buffer);
            queued += buffer.end() - buffer.start();
            unannounced += buffer.end() - buffer.start();
            if (unannounced < BYTES_PER_WAKE_UP) {
                return;
            }
        }
        announce();
    }

    @Override
    public void announce() throws ExchangeClosedException {
        synchronized (this) {
            requireLive();
            boolean wake = (unannounced > 0 || ended) && !offerPending;
            unannounced = 0;
            if (!wake) {
                return;
            }
            offerPending = true;
        }
        thread.execute(offer);
    }

    @Override
    public void end() throws ExchangeClosedException {
        synchronized (this) {
            ended = true;
        }
        announce();
    }

    private void requireLive() throws ExchangeClosedException {
        if (failure != null) {
            throw new ExchangeClosedException(requireNonNull(failure.getMessage()), failure);
        }
    }

    private void offer() {
        synchronized (this) {
            offerPending = false;
        }
        if (connection != null) {
            connection.offer(this);
        }
    }

    boolean isAwaitingSubscriber() {
        return refusal() == null;
    }

    /** Why a subscriber cannot have this channel, or null if it can. */
    @Nullable
    String refusal() {
        if (taken) {
            return "another subscriber has taken it, and each record is sent only once";
        }
        return confirmation.isDone() ? "it has stopped waiting for a subscriber" : null;
    }

    void attach(ServerConnection subscriber, int channelId) {
        connection = subscriber;
        id = channelId;
        taken = true;
    }

    void addCredit(long bytes) throws MalformedDataException {
        credit += bytes;
        if (credit > Integer.MAX_VALUE) {
            throw new MalformedDataException("a channel's credit is over the limit of 2 GiB");
        }
        requireNonNull(connection).offer(this);
    }

    /** The next message, not yet sealed, or null if there is no data or no credit. */
    @Nullable
    ByteBuf nextMessage(ByteBufAllocator allocator) {
        int length;
        synchronized (this) {
            if (queued == 0 && ended && !endSent) {
                endSent = true;
                return Wire.start(allocator, MessageType.END, id, 0);
            }
            length = (int) Math.min(Math.min(queued, credit), Wire.LONGEST_DATA);
            queued -= length;
        }
        if (length == 0) {
            return null;
        }
        credit -= length;
        ByteBuf message = Wire.start(allocator, MessageType.DATA, id, length);
        for (int left = length; left > 0; ) {
            left -= copyFromFirst(message, left);
        }
        return message;
    }

    private int copyFromFirst(ByteBuf message, int most) {
        Buffer first;
        synchronized (this) {
            first = queue.element();
        }
        int start = first.start() + sentOfFirst;
        int part = Math.min(most, first.end() - start);
        message.writeBytes(first.array(), start, part);
        sentOfFirst += part;
        if (start + part == first.end()) {
            synchronized (this) {
                queue.remove();
            }
            sentOfFirst = 0;
            first.release();
        }
        return part;
    }

    void confirm() throws MalformedDataException {
        if (!endSent) {
            throw new MalformedDataException("a channel was confirmed before its end");
        }
        detach();
        confirmation.complete(null);
    }

    /** Fails the channel, and tells the subscriber why. */
    void abort(String reason) {
        if (connection != null) {
            connection.send(MessageType.ABORT, id, reason);
        }
        fail(new ExchangeClosedException("The publisher gave up: " + reason + "."));
    }

    /** Does nothing if the channel has been confirmed or has failed. */
    void fail(ExchangeClosedException cause) {
        if (confirmation.isDone()) {
            return;
        }
        detach();
        ExchangeClosedException reported =
                new ExchangeClosedException(subject + " was not delivered in full. " + cause.getMessage(), cause);
        synchronized (this) {
            failure = reported;
            // This also frees a producer that is waiting for a buffer.
            queue.forEach(Buffer::release);
            queue.clear();
            queued = 0;
        }
        confirmation.completeExceptionally(reported);
    }

    private void detach() {
        if (connection != null) {
            connection.forget(id);
            connection = null;
        }
    }
}
