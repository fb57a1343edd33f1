package dev.headrace.network;

import org.jspecify.annotations.Nullable;

/** The producer's end of one channel: the segment being filled, and the way to hand its bytes over. */
final class ResultSubpartition {
    private final InputChannel channel;
    private @Nullable BufferBuilder builder;

    ResultSubpartition(InputChannel channel) {
        this.channel = channel;
    }

    boolean isOpen() {
        return builder != null;
    }

    byte[] open(BufferBuilder next) {
        builder = next;
        return next.array();
    }

    /** Hands over the bytes up to {@code end}. The consumer may not notice before {@link #announce}. */
    void publish(int end) throws ExchangeClosedException {
        Buffer slice = builder == null ? null : builder.sliceTo(end);
        if (slice != null) {
            channel.gate.deliver(channel, slice);
        }
    }

    void announce() {
        channel.gate.announce();
    }

    /** Lets go of the segment; what was not published is dropped. */
    void release() {
        if (builder != null) {
            builder.release();
            builder = null;
        }
    }

    void end() {
        channel.gate.end(channel);
    }
}
