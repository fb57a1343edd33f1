package dev.headrace.datastream.spi.backend.format;

import dev.headrace.datastream.spi.backend.BackendContext;
import dev.headrace.datastream.spi.state.StateCodec;
import dev.headrace.datastream.spi.state.StateShape;
import java.io.IOException;
import java.util.List;

/** A {@link StateShape} with its serializers made. */
interface Form {
    static Form of(StateShape shape, BackendContext context) {
        if (shape instanceof StateShape.Value value) {
            return new ValueForm(value.type(), context);
        } else if (shape instanceof StateShape.Holder holder) {
            return new LayoutForm(holder, context);
        } else if (shape instanceof StateShape.Meant meant) {
            return new Meant(meant.meaning(), of(meant.shape(), context));
        } else if (shape instanceof StateShape.Expiring) {
            throw misplacedTimeToLive();
        }
        return ((WindowRows) ((StateShape.WindowRow) shape).states()).form();
    }

    static IllegalArgumentException misplacedTimeToLive() {
        return new IllegalArgumentException(
                "A time to live is for the whole shape of a table's values: not for a part of it, nor for a timeline. Call expiringAfter(...) last.");
    }

    StateCodec<Object> codec();

    /** To be called after the values are written, since it covers the classes met in them. */
    StoredShape stored() throws IOException;

    Reader readerOf(StoredShape stored) throws IOException, Mismatch;

    /** If it {@code migrates}, the old bytes are not what would be written now, and the codec only reads. */
    record Reader(StateCodec<Object> codec, boolean migrates) {}

    /** The stored bytes cannot be read as this form. The message, which may be empty, adds what is not obvious. */
    final class Mismatch extends Exception {
        private static final long serialVersionUID = 1L;

        Mismatch(String details) {
            super(details);
        }

        static void unless(boolean matches) throws Mismatch {
            if (!matches) {
                throw new Mismatch("");
            }
        }
    }

    record Meant(String meaning, Form inner) implements Form {
        @Override
        public StateCodec<Object> codec() {
            return inner.codec();
        }

        @Override
        public StoredShape stored() throws IOException {
            return new StoredShape(StoredShape.MEANING, meaning, List.of(inner.stored()));
        }

        @Override
        public Reader readerOf(StoredShape stored) throws IOException, Mismatch {
            Mismatch.unless(stored.tag() == StoredShape.MEANING && stored.text().equals(meaning));
            return inner.readerOf(stored.inner());
        }
    }
}
