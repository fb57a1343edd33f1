package dev.headrace.network;

import dev.headrace.memory.DataInputDeserializer;
import dev.headrace.memory.DataInputView;
import dev.headrace.memory.jit.OutOfLine;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where the channels to one consumer meet. It takes them in turn, a buffer at a time, and keeps each one's order.
 *
 * <p><b>Thread:</b> only the consumer polls and closes. Producers deliver from their own threads.
 *
 * <p><b>Ownership:</b> the gate owns delivered buffers, and releases each once it has been read, or on closing.
 */
public final class InputGate implements AutoCloseable {
    // A consumer woken for every buffer spends its time being woken. Producers wake it for the rest when they pause.
    private static final int BUFFERS_PER_WAKE_UP = 16;

    private final List<InputChannel> channels = new ArrayList<>();
    private final List<SpanningRecordDeserializer> readers = new ArrayList<>();
    private final Runnable wakeUp;
    private @Nullable SpanningRecordDeserializer current;
    private SubpartitionReader.@Nullable Scratch scratch;
    private int endedChannels;

    // Guarded by this.
    private final Deque<InputChannel> ready = new ArrayDeque<>();
    private int unannounced;
    private @Nullable IOException failure;
    private boolean closed;

    /** {@code wakeUp} runs on a producer's thread when {@link #poll} has something new, and must not block. */
    public InputGate(int channelCount, Runnable wakeUp) {
        this.wakeUp = wakeUp;
        DataInputView sibling = new DataInputDeserializer();
        for (int i = 0; i < channelCount; i++) {
            channels.add(new InputChannel(this, i));
            readers.add(new SpanningRecordDeserializer(i, sibling));
        }
    }

    public InputChannel channel(int index) {
        return channels.get(index);
    }

    /**
     * The reader of a channel that has unread bytes or has just ended, or null if none has. A reader that has not run
     * dry is returned again. The channel of a blocking partition is read from disk during this call.
     */
    @OutOfLine
    public @Nullable SpanningRecordDeserializer poll() throws IOException {
        if (current != null && current.hasBuffer()) {
            return current;
        }
        InputChannel channel;
        SubpartitionReader stored;
        Buffer buffer;
        synchronized (this) {
            if (failure != null) {
                throw new ExchangeClosedException(String.valueOf(failure.getMessage()), failure);
            }
            channel = ready.poll();
            if (channel == null) {
                unannounced = 0;
                return null;
            }
            if (readers.get(channel.index).hasBuffer()) {
                // It was paused in the middle of a buffer.
                relist(channel);
                current = readers.get(channel.index);
                return current;
            }
            stored = channel.stored;
            buffer = channel.queue.poll();
            channel.listed = buffer != null && (channel.ended || !channel.queue.isEmpty());
            if (channel.listed) {
                ready.add(channel);
            }
        }
        if (stored != null) {
            buffer = readStored(channel, stored);
        }
        current = readers.get(channel.index);
        if (buffer == null) {
            endedChannels++;
            current.end();
        } else {
            current.setBuffer(buffer);
        }
        return current;
    }

    private @Nullable Buffer readStored(InputChannel channel, SubpartitionReader stored) throws IOException {
        if (scratch == null) {
            scratch = new SubpartitionReader.Scratch();
        }
        Buffer buffer;
        try {
            buffer = stored.next(scratch);
        } catch (IOException e) {
            // A caller that polled on would otherwise wait for ever for this channel.
            fail(e);
            throw e;
        }
        synchronized (this) {
            if (buffer == null) {
                detach(channel);
            } else {
                list(channel);
            }
        }
        return buffer;
    }

    /**
     * Leaves a pipelined channel unread until it is resumed, as aligning a barrier needs. Its producer is held back once
     * its buffers are used up. Consumer's thread only.
     */
    public synchronized void pause(int index) {
        InputChannel channel = channels.get(index);
        ready.remove(channel);
        // As far as producers can tell, it is listed already.
        channel.listed = true;
        // A producer with a single buffer needs it back to reach its other consumers.
        readers.get(index).releaseIfRead();
        if (current != null && current.channelIndex() == index) {
            current = null;
        }
    }

    /** Undoes {@link #pause}. Consumer's thread only. */
    public synchronized void resume(int index) {
        InputChannel channel = channels.get(index);
        if (readers.get(index).hasBuffer()) {
            ready.add(channel);
        } else {
            relist(channel);
        }
    }

    private void relist(InputChannel channel) {
        channel.listed = !channel.queue.isEmpty()
                || (channel.ended && !readers.get(channel.index).isEnded());
        if (channel.listed) {
            ready.add(channel);
        }
    }

    /** The channels whose end {@link #poll} has not reported. */
    public int openChannels() {
        return channels.size() - endedChannels;
    }

    /** Whether {@link #poll} has reported the end of every channel. */
    public boolean isFinished() {
        return endedChannels == channels.size();
    }

    /** Takes over the buffer, even if it throws. */
    @OutOfLine
    void deliver(InputChannel channel, Buffer buffer) throws ExchangeClosedException {
        boolean wake;
        synchronized (this) {
            if (closed) {
                buffer.release();
                throw new ExchangeClosedException("The consumer of this exchange has closed.");
            }
            channel.queue.add(buffer);
            wake = list(channel) >= BUFFERS_PER_WAKE_UP;
        }
        if (wake) {
            announce();
        }
    }

    void end(InputChannel channel) {
        synchronized (this) {
            channel.ended = true;
            list(channel);
        }
        announce();
    }

    /** Takes over the reader, from which all of the channel's bytes will come. */
    void attach(InputChannel channel, SubpartitionReader stored) {
        synchronized (this) {
            channel.stored = stored;
            if (closed) {
                detach(channel);
            } else {
                list(channel);
            }
        }
        announce();
    }

    private static void detach(InputChannel channel) {
        if (channel.stored != null) {
            channel.stored.close();
            channel.stored = null;
        }
    }

    void fail(IOException cause) {
        synchronized (this) {
            if (failure == null) {
                failure = cause;
            }
        }
        wakeUp.run();
    }

    private int list(InputChannel channel) {
        if (!channel.listed) {
            channel.listed = true;
            ready.add(channel);
        }
        return ++unannounced;
    }

    /** Wakes the consumer if anything has arrived since it was last woken or ran dry. */
    @OutOfLine
    void announce() {
        synchronized (this) {
            if (unannounced == 0) {
                return;
            }
            unannounced = 0;
        }
        wakeUp.run();
    }

    /** Releases everything unread. A producer that delivers afterwards gets an {@link ExchangeClosedException}. */
    @Override
    public synchronized void close() {
        closed = true;
        ready.clear();
        scratch = null;
        for (InputChannel channel : channels) {
            while (!channel.queue.isEmpty()) {
                channel.queue.remove().release();
            }
            detach(channel);
            readers.get(channel.index).releaseBuffer();
        }
    }
}
