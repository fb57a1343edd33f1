package dev.headrace.datastream.spi.backend.format;

import dev.headrace.datastream.spi.backend.BackendContext;
import dev.headrace.datastream.spi.snapshot.KeyedPart;
import dev.headrace.datastream.spi.snapshot.RestoredState;
import dev.headrace.datastream.spi.snapshot.StateHeader;
import dev.headrace.datastream.spi.snapshot.StoredKeyedPart;
import dev.headrace.datastream.spi.state.IncompatibleStateException;
import dev.headrace.datastream.spi.state.StateCodec;
import dev.headrace.memory.DataOutputSerializer;
import dev.headrace.types.TypeInformation;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The portable keyed state that a subtask starts from, until a table or a function claims it. */
public final class RestoredKeyedState implements Closeable {
    private final BackendContext context;
    private final List<StoredKeyedPart> unclaimed = new ArrayList<>();
    // Set once the unclaimed parts are copies in here, rather than the checkpoint's files.
    private @Nullable FrozenBytes parked;

    public RestoredKeyedState(BackendContext context) {
        this.context = context;
        RestoredState restored = context.restored();
        if (restored != null) {
            unclaimed.addAll(restored.keyed());
        }
    }

    /**
     * Visits this subtask's entries of the state, if any were stored.
     *
     * @throws IncompatibleStateException if they do not fit the format
     */
    public void claim(StateFormat format, RestoredEntries.Visitor visitor) throws IOException {
        for (StoredKeyedPart part : unclaimed) {
            if (format.claims(part.header())) {
                new RestoredEntries(context, format, part, visitor).visitAll();
            }
        }
        unclaimed.removeIf(part -> format.claims(part.header()));
        if (parked != null && unclaimed.isEmpty()) {
            close();
        }
    }

    /**
     * Refuses entries that only another kind of operator could use, and copies those that a function may yet ask for.
     *
     * @param keyType null if the operator's functions cannot keep keyed state
     */
    public void opened(@Nullable TypeInformation<?> keyType) throws IOException {
        if (parked != null || unclaimed.isEmpty()) {
            return;
        }
        FrozenBytes bytes = new FrozenBytes(context.config());
        parked = bytes;
        List<StoredKeyedPart> copies = new ArrayList<>();
        Map<List<String>, StateFormat> formats = new HashMap<>();
        for (StoredKeyedPart part : unclaimed) {
            if (keyType == null || StateKind.of(part.header()).isOperatorsOwn()) {
                part.read((group, entries, ignored) -> {
                    throw unclaimed(part.header());
                });
                continue;
            }
            StateHeader header = part.header();
            StateFormat format = formats.computeIfAbsent(
                    List.of(header.name(), header.kind()), absent -> StateFormat.ofKeys(context, header, keyType));
            FrozenPart copy = copy(part, format, bytes);
            if (copy.groups().length > 0) {
                copies.add(copy.seal(format.headerForValuesOf(header)));
            }
        }
        unclaimed.clear();
        unclaimed.addAll(copies);
    }

    /** The refusal of entries that the operator has no use for. */
    public static IncompatibleStateException unclaimed(StateHeader header) {
        return new IncompatibleStateException(
                header.name(),
                "it was stored as " + header.kind() + " (" + header.description()
                        + "), and the operator is now of a kind that keeps no such state.");
    }

    private FrozenPart copy(StoredKeyedPart part, StateFormat format, FrozenBytes bytes) throws IOException {
        FrozenPart copy = new FrozenPart(bytes, context.keyGroups());
        StateCodec<Object> keys = format.keyCodec();
        Set<ByteBuffer> migratedKeys = new HashSet<>();
        DataOutputSerializer key = new DataOutputSerializer(64);
        new RestoredEntries(context, format, part, entry -> {
                    key.clear();
                    keys.write(entry.key(), key);
                    if (entry.reading().keysMigrate() && !migratedKeys.add(ByteBuffer.wrap(key.getCopyOfBuffer()))) {
                        entry.requireSameKey();
                    }
                    EntryWriter target = copy.writerOfGroup(entry.group());
                    target.beginKey();
                    target.write(key.getSharedBuffer(), 0, key.length());
                    target.beginValue();
                    target.write(entry.value(), entry.value().available());
                    target.endEntry();
                })
                .visitAll();
        return copy;
    }

    /** Adds the state that is still unclaimed to a snapshot's parts, and returns what that snapshot must close. */
    public Closeable addParkedTo(List<KeyedPart> parts) {
        FrozenBytes bytes = parked;
        if (bytes == null) {
            return () -> {};
        }
        for (StoredKeyedPart part : unclaimed) {
            parts.add((FrozenPart) part);
        }
        bytes.retain();
        return bytes;
    }

    @Override
    public void close() {
        unclaimed.clear();
        if (parked != null) {
            parked.close();
            parked = null;
        }
    }
}
