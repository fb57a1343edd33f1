package dev.headrace.datastream.spi.backend.format;

import static java.util.Objects.requireNonNull;

import dev.headrace.datastream.job.SuppressRestartsException;
import dev.headrace.datastream.spi.backend.BackendContext;
import dev.headrace.datastream.spi.backend.KeyPlacement;
import dev.headrace.datastream.spi.backend.handles.Expiry;
import dev.headrace.datastream.spi.snapshot.StateHeader;
import dev.headrace.datastream.spi.state.IncompatibleStateException;
import dev.headrace.datastream.spi.state.Layouts;
import dev.headrace.datastream.spi.state.StateCodec;
import dev.headrace.datastream.spi.state.StateLayout;
import dev.headrace.datastream.spi.state.StateShape;
import dev.headrace.datastream.state.StateDescriptor;
import dev.headrace.datastream.state.StateTtlConfig;
import dev.headrace.datastream.state.StoredType;
import dev.headrace.memory.DataInputDeserializer;
import dev.headrace.memory.DataInputView;
import dev.headrace.memory.DataOutputSerializer;
import dev.headrace.memory.MalformedDataException;
import dev.headrace.types.InvalidTypesException;
import dev.headrace.types.TypeInformation;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * How one named piece of state is stored by this run, whichever back end keeps it. It makes no serializer until it is
 * asked for a codec or a header.
 *
 * <p>A map or a multimap has two parts, its key and its value; anything else has one. With a time to live, the last part is a
 * {@code Stamped}.
 */
public final class StateFormat {
    private static final int VERSION = 1;

    private final BackendContext context;
    private final String name;
    private final StateKind kind;
    private final @Nullable TypeInformation<?> keyType;
    private final List<StateShape> shapes;
    private final StateTtlConfig timeToLive;
    // Tables that an earlier release kept in place of this state.
    private final List<StateFormat> predecessors = new ArrayList<>();
    private final Map<List<Object>, Reading> readings = new HashMap<>();
    private @Nullable Form keyForm;
    private @Nullable List<Form> forms;

    private StateFormat(
            BackendContext context,
            String name,
            StateKind kind,
            @Nullable TypeInformation<?> keyType,
            List<StateShape> shapes,
            StateTtlConfig timeToLive) {
        this.context = context;
        this.name = name;
        this.kind = kind;
        this.keyType = keyType;
        this.shapes = shapes;
        this.timeToLive = timeToLive;
    }

    /** For one of an operator's own tables. The last part may have a time to live. */
    public static StateFormat ofOperator(
            BackendContext context, StateKind kind, String name, TypeInformation<?> keyType, StateShape... parts) {
        List<StateShape> shapes = new ArrayList<>(List.of(parts));
        StateTtlConfig timeToLive = StateTtlConfig.DISABLED;
        if (parts[parts.length - 1] instanceof StateShape.Expiring expiring) {
            shapes.set(parts.length - 1, expiring.shape());
            timeToLive = expiring.timeToLive();
        }
        return new StateFormat(context, name, kind, keyType, shapes, timeToLive);
    }

    public static StateFormat ofTimeline(
            BackendContext context, String name, TypeInformation<?> keyType, StateShape values) {
        if (values instanceof StateShape.Expiring) {
            throw Form.misplacedTimeToLive();
        }
        return ofOperator(context, StateKind.TIMELINE, name, keyType, values);
    }

    /** The key type is null for state that is kept inside a window's row. */
    public static StateFormat ofKeyed(
            BackendContext context, @Nullable TypeInformation<?> keyType, StateDescriptor<?, ?> descriptor) {
        return of(context, StateKind.of(descriptor), keyType, descriptor);
    }

    public static StateFormat of(
            BackendContext context,
            StateKind kind,
            @Nullable TypeInformation<?> keyType,
            StateDescriptor<?, ?> descriptor) {
        List<StateShape> shapes = new ArrayList<>();
        for (StoredType<?> type : descriptor.getStoredTypes()) {
            shapes.add(new StateShape.Value(type));
        }
        return new StateFormat(context, descriptor.getName(), kind, keyType, shapes, descriptor.getTtlConfig());
    }

    /** Only the keys, for state whose values no function has described yet. */
    public static StateFormat ofKeys(BackendContext context, StateHeader stored, TypeInformation<?> keyType) {
        return new StateFormat(
                context, stored.name(), StateKind.of(stored), keyType, List.of(), StateTtlConfig.DISABLED);
    }

    public String name() {
        return name;
    }

    public StateKind kind() {
        return kind;
    }

    public TypeInformation<?> keyType() {
        return requireNonNull(keyType);
    }

    public KeyPlacement newKeyPlacement() {
        return new KeyPlacement(context, name);
    }

    /** Null if it has no time to live. */
    @Nullable
    public Expiry newExpiry() {
        return timeToLive.isEnabled() ? new Expiry(timeToLive, context.mailbox()) : null;
    }

    /** Whether what has expired goes without being read. */
    public boolean isSwept() {
        return timeToLive.isEnabled() && timeToLive.isCleanedInBackground();
    }

    public List<StateFormat> predecessors() {
        return predecessors;
    }

    /** The types of the records and accumulators in its values. */
    public List<TypeInformation<?>> valueTypes() {
        List<TypeInformation<?>> types = new ArrayList<>();
        shapes.forEach(shape -> addTypes(shape, types));
        return types;
    }

    /** Null unless the part is a user's value that was declared by its type. */
    public @Nullable TypeInformation<?> typeOfPart(int part) {
        return shapes.get(part) instanceof StateShape.Value value ? value.type().getTypeInformation() : null;
    }

    private static void addTypes(StateShape shape, List<TypeInformation<?>> types) {
        if (shape instanceof StateShape.Meant meant) {
            addTypes(meant.shape(), types);
        } else if (shape instanceof StateShape.Holder holder) {
            holder.parts().forEach(part -> addTypes(part, types));
        } else if (shape instanceof StateShape.Value value) {
            Optional.ofNullable(value.type().getTypeInformation()).ifPresent(types::add);
        }
    }

    public StateCodec<Object> keyCodec() {
        return keyForm().codec();
    }

    public StateCodec<Object> codec(int part) {
        return forms().get(part).codec();
    }

    /** Of a value, an element or an entry's value: the last part. */
    public StateCodec<Object> valueCodec() {
        return codec(shapes.size() - 1);
    }

    /** The same format with codecs of its own, for another thread. Windows' rows share theirs, on the task's thread. */
    public StateFormat duplicate() {
        return new StateFormat(context, name, kind, keyType, shapes, timeToLive);
    }

    /** The same with another layout in place of {@link Layouts#LIST}, whose id it must have. */
    public StateFormat withLists(StateLayout<List<Object>> lists) {
        List<StateShape> changed =
                shapes.stream().map(shape -> withLists(shape, lists)).toList();
        return new StateFormat(context, name, kind, keyType, changed, timeToLive);
    }

    private static StateShape withLists(StateShape shape, StateLayout<List<Object>> lists) {
        if (shape instanceof StateShape.Meant meant) {
            return withLists(meant.shape(), lists).meaning(meant.meaning());
        } else if (shape instanceof StateShape.Holder holder) {
            return new StateShape.Holder(
                    holder.layout().equals(Layouts.LIST) ? lists : holder.layout(),
                    holder.parts().stream().map(part -> withLists(part, lists)).toList());
        }
        return shape;
    }

    private Form keyForm() {
        if (keyForm == null) {
            keyForm = Form.of(StateShape.of(keyType()), context);
        }
        return keyForm;
    }

    private List<Form> forms() {
        if (forms == null) {
            List<Form> made = new ArrayList<>();
            for (StateShape shape : shapes) {
                Form form = Form.of(shape, context);
                made.add(
                        made.size() == shapes.size() - 1
                                ? new ExpiryForm(form, timeToLive.isEnabled(), context.mailbox())
                                : form);
            }
            forms = made;
        }
        return forms;
    }

    /** To be called after the values are written, since it covers the classes met in them. Task's thread only. */
    public StateHeader header() throws IOException {
        List<StoredShape> parts = new ArrayList<>();
        for (Form form : forms()) {
            parts.add(form.stored());
        }
        return headerOf(parts);
    }

    /** The header for the stored values under keys that this format has written again. */
    public StateHeader headerForValuesOf(StateHeader stored) throws IOException {
        return headerOf(Stored.of(stored).parts());
    }

    private StateHeader headerOf(List<StoredShape> parts) throws IOException {
        List<StoredShape> key = keyType == null ? List.of() : List.of(keyForm().stored());
        DataOutputSerializer bytes = new DataOutputSerializer(512);
        bytes.write(VERSION);
        StoredShape.writeAll(key, bytes);
        StoredShape.writeAll(parts, bytes);
        String values = parts.stream().map(StoredShape::toString).collect(Collectors.joining(" to "));
        String description = key.isEmpty() ? values : values + ", by " + key.get(0);
        return new StateHeader(name, kind.word(), description, bytes.getCopyOfBuffer());
    }

    /** Whether the stored state is this one, even if it is of a kind or type that does not fit. */
    public boolean claims(StateHeader stored) {
        return name.equals(stored.name()) && StateKind.of(stored).family() == kind.family();
    }

    /**
     * How to read what was stored under the header.
     *
     * @throws IncompatibleStateException if it cannot be read as this state
     */
    public Reading readingOf(StateHeader header) throws IOException {
        // Every former subtask stored a header of its own, and nearly always the same.
        List<Object> identity =
                List.of(header.kind(), ByteBuffer.wrap(header.format().clone()));
        Reading reading = readings.get(identity);
        if (reading == null) {
            reading = resolve(header);
            readings.put(identity, reading);
        }
        return reading;
    }

    private Reading resolve(StateHeader header) throws IOException {
        Stored stored = Stored.of(header);
        try {
            Form.Mismatch.unless(StateKind.of(header) == kind
                    && stored.key().size() == (keyType == null ? 0 : 1)
                    && (shapes.isEmpty() || stored.parts().size() == shapes.size()));
            Form.Reader key =
                    keyType == null ? null : keyForm().readerOf(stored.key().get(0));
            boolean keysMigrate = key != null && key.migrates();
            boolean migrates = keysMigrate;
            List<StateCodec<Object>> parts = new ArrayList<>();
            for (int i = 0; i < shapes.size(); i++) {
                Form.Reader reader = forms().get(i).readerOf(stored.parts().get(i));
                parts.add(reader.codec());
                migrates |= reader.migrates();
            }
            return new Reading(key == null ? null : key.codec(), parts, keysMigrate, migrates);
        } catch (Form.Mismatch e) {
            throw new IncompatibleStateException(name, (contrastWith(header) + " " + e.getMessage()).strip());
        }
    }

    /** What to throw if a serializer refuses this state's type or one of its values, as it would on every attempt. */
    public SuppressRestartsException unstorable(InvalidTypesException cause) {
        return new SuppressRestartsException("Cannot store the state \"" + name + "\". " + cause.getMessage(), cause);
    }

    /** The reading of what this run has written. */
    Reading ownReading() {
        return new Reading(null, forms().stream().map(Form::codec).toList(), false, false);
    }

    /** The refusal of a migration after which a map has fewer entries. */
    public IncompatibleStateException mapKeysMerged() {
        return new IncompatibleStateException(
                name, "keys of its map that were different are now equal, so entries would be lost.");
    }

    String contrastWith(StateHeader stored) throws IOException {
        StateHeader asked = shapes.isEmpty() ? headerForValuesOf(stored) : header();
        return stored.kind().equals(asked.kind()) && stored.description().equals(asked.description())
                ? "the classes of its " + stored.kind() + " (" + stored.description() + ") have changed."
                : "it was stored as " + stored.kind() + " (" + stored.description() + "), and is now " + asked.kind()
                        + " (" + asked.description() + ").";
    }

    /**
     * Codecs that read stored bytes as today's types, and must not be used to write.
     *
     * @param key null if the state has no keys
     * @param keysMigrate whether the keys' bytes, and perhaps their groups, have changed
     * @param migrates whether any bytes have changed, so that old and new cannot be mixed
     */
    public record Reading(
            @Nullable StateCodec<Object> key, List<StateCodec<Object>> parts, boolean keysMigrate, boolean migrates) {}

    private record Stored(List<StoredShape> key, List<StoredShape> parts) {
        static Stored of(StateHeader header) throws IOException {
            DataInputView source = new DataInputDeserializer(header.format());
            int version = source.readUnsignedByte();
            if (version != VERSION) {
                throw new MalformedDataException("The state \"" + header.name() + "\" has format " + version
                        + ", but this release reads " + VERSION + "; upgrade Headrace.");
            }
            Stored stored = new Stored(StoredShape.readAll(source, 0), StoredShape.readAll(source, 0));
            Layouts.requireEnd(source);
            return stored;
        }
    }
}
