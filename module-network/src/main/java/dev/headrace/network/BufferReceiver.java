package dev.headrace.network;

import java.io.IOException;

/**
 * Where the bytes of one channel go: an {@link InputChannel} in this JVM, or a connection to another.
 *
 * <p><b>Thread:</b> one sender at a time. No method waits.
 */
public interface BufferReceiver {
    /** Takes over the buffer, even if it throws. The consumer may not notice it before {@link #announce}. */
    void deliver(Buffer buffer) throws IOException;

    /** Makes the consumer notice all that has been delivered. */
    void announce() throws IOException;

    /** Says that nothing follows, and announces. */
    void end() throws IOException;
}
