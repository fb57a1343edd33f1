package dev.headrace.datastream.spi.backend.format;

import dev.headrace.datastream.spi.backend.handles.Stamped;
import dev.headrace.datastream.spi.operator.Mailbox;
import dev.headrace.datastream.spi.state.StateCodec;
import dev.headrace.memory.DataInputView;
import dev.headrace.memory.DataOutputView;
import java.io.IOException;
import java.util.List;

/** The values of keyed state, which are {@link Stamped} if it has a time to live. It may gain or lose one. */
record ExpiryForm(Form inner, boolean stamped, Mailbox clock) implements Form {
    @Override
    public StateCodec<Object> codec() {
        return stamped ? new Codec(inner.codec(), true, true, clock) : inner.codec();
    }

    @Override
    public StoredShape stored() throws IOException {
        return stamped ? new StoredShape(StoredShape.STAMPED, "", List.of(inner.stored())) : inner.stored();
    }

    @Override
    public Reader readerOf(StoredShape stored) throws IOException, Mismatch {
        boolean wasStamped = stored.tag() == StoredShape.STAMPED;
        Reader reader = inner.readerOf(wasStamped ? stored.inner() : stored);
        return wasStamped || stamped
                ? new Reader(
                        new Codec(reader.codec(), wasStamped, stamped, clock),
                        reader.migrates() || wasStamped != stamped)
                : reader;
    }

    private record Codec(StateCodec<Object> values, boolean inBytes, boolean inObjects, Mailbox clock)
            implements StateCodec<Object> {
        @Override
        public void write(Object value, DataOutputView target) throws IOException {
            Stamped<?> stamped = (Stamped<?>) value;
            target.writeLong(stamped.since);
            values.write(stamped.value, target);
        }

        @Override
        public Object read(DataInputView source) throws IOException {
            long since = inBytes ? source.readLong() : clock.now();
            Object value = values.read(source);
            return inObjects ? new Stamped<>(value, since) : value;
        }
    }
}
