package dev.headrace.serializers.schema;

import dev.headrace.memory.MalformedDataException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/**
 * The schemas that stored values refer to by fingerprint: those of the subclasses and undeclared types that this JVM has
 * written or read, and those in every snapshot that it has read. They hold no classes, and there is one per version of a
 * class, so the table is never pruned.
 */
public final class KnownSchemas {
    /** The place of the classes inside values that Kryo writes. */
    public static final String IN_FALLBACK = "(fallback)";

    private static final Map<Long, Schema> BY_FINGERPRINT = new ConcurrentHashMap<>();
    private static final Map<String, Map<Long, Schema>> BY_PLACE = new ConcurrentHashMap<>();
    private static final AtomicLong REVISION = new AtomicLong();

    /** A schema, and the name of the declared class in whose place a value of it was found. */
    public record Sighting(String place, Schema schema) {}

    private KnownSchemas() {}

    public static void add(Schema schema) {
        BY_FINGERPRINT.putIfAbsent(schema.fingerprint(), schema);
    }

    public static void add(String place, Schema schema) {
        add(schema);
        BY_PLACE.computeIfAbsent(place, any -> new ConcurrentHashMap<>()).putIfAbsent(schema.fingerprint(), schema);
        REVISION.incrementAndGet();
    }

    /** While this stays the same, so does the result of {@link #within}. */
    public static long revision() {
        return REVISION.get();
    }

    public static boolean has(long fingerprint) {
        return BY_FINGERPRINT.containsKey(fingerprint);
    }

    /** The schema with this fingerprint, under which a value of {@code subject} was written. */
    public static Schema get(long fingerprint, String subject) throws MalformedDataException {
        Schema schema = BY_FINGERPRINT.get(fingerprint);
        if (schema == null) {
            throw new MalformedDataException(
                    "The data is corrupt, or was written for another type or version than this " + subject
                            + ". To migrate it, first read a snapshot that was taken after it was written.");
        }
        return schema;
    }

    /** The known schemas that may occur inside values of {@code root}, in a fixed order. */
    public static List<Sighting> within(Schema root) {
        List<Sighting> sightings = new ArrayList<>();
        Set<String> places = new HashSet<>();
        for (int next = -1; next < sightings.size(); next++) {
            for (Schema.Node node : (next < 0 ? root : sightings.get(next).schema()).nodes()) {
                for (String place : placesIn(node)) {
                    if (places.add(place)) {
                        new TreeMap<>(BY_PLACE.getOrDefault(place, Map.of()))
                                .values()
                                .forEach(schema -> sightings.add(new Sighting(place, schema)));
                    }
                }
            }
        }
        return sightings;
    }

    private static List<String> placesIn(Schema.Node node) {
        return switch (node.kind()) {
            // A revised class may have a stand-in of any class.
            case POJO, TUPLE -> node.revised() ? openPlacesIn(node) : List.of(node.name());
            case ENCODED -> List.of(node.name());
            case COLLECTION, MAP -> List.of(node.name(), Comparator.class.getName());
            case SELF_DESCRIBING, FALLBACK -> openPlacesIn(node);
            default -> List.of();
        };
    }

    private static List<String> openPlacesIn(Schema.Node node) {
        return List.of(
                node.name(),
                Object.class.getName(),
                Comparator.class.getName(),
                Collection.class.getName(),
                List.class.getName(),
                Set.class.getName(),
                Map.class.getName(),
                IN_FALLBACK);
    }
}
