package dev.headrace.serializers.evolution;

import static java.util.Objects.requireNonNull;

import dev.headrace.memory.DataInputView;
import dev.headrace.memory.DataOutputView;
import dev.headrace.memory.MalformedDataException;
import dev.headrace.serializers.builtin.BuiltinSerializer;
import dev.headrace.serializers.builtin.ClassFinder;
import dev.headrace.serializers.builtin.SerializerContext;
import dev.headrace.serializers.schema.KnownSchemas;
import dev.headrace.serializers.schema.Schema;
import dev.headrace.serializers.schema.Schemas;
import dev.headrace.types.InvalidTypesException;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.TypeSerializer;
import dev.headrace.types.TypeSerializerSchemaCompatibility;
import dev.headrace.types.TypeSerializerSnapshot;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The snapshot of every built-in serializer: its schema, and those of the classes met inside its values. */
public final class SchemaSnapshot implements TypeSerializerSnapshot<Object> {
    private static final int VERSION = 1;

    private final @Nullable SerializerContext origin;
    private @Nullable Schema schema;
    private List<KnownSchemas.Sighting> sightings = List.of();
    private @Nullable ClassLoader loader;

    /** To be filled by {@link #readSnapshot}. */
    public SchemaSnapshot() {
        origin = null;
    }

    public SchemaSnapshot(SerializerContext origin) {
        this.origin = origin;
        schema = Schemas.of(origin);
        sightings = KnownSchemas.within(schema);
    }

    public static Schema schemaOf(TypeSerializerSnapshot<?> snapshot) {
        if (!(snapshot instanceof SchemaSnapshot builtIn)) {
            throw new InvalidTypesException("The data was written by a custom serializer on its own, under "
                    + snapshot.getClass().getName() + ".");
        }
        return requireNonNull(builtIn.schema, "The snapshot has not been read.");
    }

    @Override
    public int getCurrentVersion() {
        return VERSION;
    }

    @Override
    public void writeSnapshot(DataOutputView target) throws IOException {
        Schema root = schemaOf(this);
        root.write(target);
        // A snapshot taken from a serializer also covers what was met between its taking and its writing.
        List<KnownSchemas.Sighting> met = origin == null ? sightings : KnownSchemas.within(root);
        target.writeVarInt(met.size());
        for (KnownSchemas.Sighting sighting : met) {
            target.writeString(sighting.place());
            sighting.schema().write(target);
        }
    }

    @Override
    public void readSnapshot(int version, DataInputView source, ClassLoader loader) throws IOException {
        if (version != VERSION) {
            throw new MalformedDataException(
                    "The schema has format " + version + ", but this release reads " + VERSION + "; upgrade Headrace.");
        }
        this.loader = loader;
        schema = Schema.read(source);
        KnownSchemas.add(schema);
        sightings = new ArrayList<>();
        for (int left = source.readVarInt(); left > 0; left--) {
            KnownSchemas.Sighting sighting =
                    new KnownSchemas.Sighting(String.valueOf(source.readString()), Schema.read(source));
            KnownSchemas.add(sighting.place(), sighting.schema());
            sightings.add(sighting);
        }
    }

    @Override
    @SuppressWarnings("unchecked")
    public TypeSerializer<Object> restoreSerializer() {
        if (origin != null) {
            return origin.part(origin.type(), "");
        }
        return ((TypeSerializer<Object>) StoredTypes.describe(schemaOf(this), 0, loader, any -> true)
                        .createSerializer())
                .readerFor(this);
    }

    @Override
    public TypeSerializerSchemaCompatibility<Object> resolveSchemaCompatibility(TypeSerializerSnapshot<Object> stored) {
        try {
            SerializerContext current =
                    origin != null ? origin : ((BuiltinSerializer<?>) restoreSerializer()).context();
            current.readerFor(stored);
            boolean same = schemaOf(stored).fingerprint() == schemaOf(this).fingerprint()
                    && !((SchemaSnapshot) stored).metAClassThatChanged(current);
            return same
                    ? TypeSerializerSchemaCompatibility.compatibleAsIs()
                    : TypeSerializerSchemaCompatibility.compatibleAfterMigration();
        } catch (InvalidTypesException e) {
            return TypeSerializerSchemaCompatibility.incompatible(String.valueOf(e.getMessage()));
        }
    }

    /** Such values migrate as they are read, but equal values no longer have equal bytes. */
    private boolean metAClassThatChanged(SerializerContext current) {
        ClassFinder classes = current.newClassFinder();
        Map<String, Boolean> unchanged = new HashMap<>();
        for (KnownSchemas.Sighting sighting : sightings) {
            Class<?> now = classes.lookUp(sighting.schema().root().name());
            if (now != null && classes.admits(now)) {
                unchanged.merge(now.getName(), isCurrent(sighting, now, current), Boolean::logicalOr);
            }
        }
        return unchanged.containsValue(false);
    }

    private static boolean isCurrent(KnownSchemas.Sighting sighting, Class<?> now, SerializerContext current) {
        Schema stored = sighting.schema();
        if (stored.root().kind() == Schema.Kind.FALLBACK) {
            return Schemas.ofFallback(now).fingerprint() == stored.fingerprint();
        }
        try {
            TypeInformation<?> type =
                    StoredTypes.describe(stored, 0, now.getClassLoader(), current.newClassFinder()::admits);
            return Schemas.of(current.part(type, "").context()).fingerprint() == stored.fingerprint();
        } catch (InvalidTypesException e) {
            return false;
        }
    }
}
