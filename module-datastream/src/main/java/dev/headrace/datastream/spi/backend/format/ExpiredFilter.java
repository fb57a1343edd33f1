package dev.headrace.datastream.spi.backend.format;

import static java.util.Objects.requireNonNull;

import dev.headrace.datastream.spi.backend.handles.Expiry;
import dev.headrace.datastream.spi.backend.handles.Stamped;
import dev.headrace.datastream.spi.state.StateCodec;
import dev.headrace.memory.DataInputDeserializer;
import java.io.IOException;

/**
 * Takes what had expired at one moment out of the entries of a snapshot, for a back end that cannot sweep all its state
 * first.
 *
 * <p><b>Thread:</b> made on the task's, and then used by any one.
 */
public final class ExpiredFilter {
    private final StateKind kind;
    private final Expiry expiry;
    private final long now;
    private final StateCodec<Object> firstPart;
    private final StateCodec<Object> values;
    private final DataInputDeserializer source = new DataInputDeserializer();

    /** The state must be {@linkplain StateFormat#isSwept swept}. */
    public ExpiredFilter(StateFormat format, long now) {
        StateFormat own = format.duplicate();
        kind = own.kind();
        expiry = requireNonNull(own.newExpiry());
        this.now = now;
        firstPart = own.codec(0);
        values = own.valueCodec();
    }

    /** Moves what lives on of an entry's value to the start of the array, and returns its length: 0 if nothing does. */
    public int retainLive(byte[] value, int length) throws IOException {
        source.setBuffer(value, 0, length);
        if (!kind.hasElements()) {
            return expiry.isExpired(source.readLong(), now) ? 0 : length;
        }
        int kept = 0;
        for (int start = 0; start < length; start = source.getPosition()) {
            skipToValue();
            if (!expiry.isExpired(((Stamped<?>) values.read(source)).since, now)) {
                System.arraycopy(value, start, value, kept, source.getPosition() - start);
                kept += source.getPosition() - start;
            }
        }
        return kept;
    }

    private void skipToValue() throws IOException {
        switch (kind) {
            case MAP -> firstPart.read(source);
            case SORTED_BY_TIME -> source.skipBytesToRead(Long.BYTES);
            case MULTIMAP, SORTED_BY_BYTES -> source.skipBytesToRead(source.readVarInt());
            default -> {}
        }
    }
}
