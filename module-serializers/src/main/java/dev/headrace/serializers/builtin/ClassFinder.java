package dev.headrace.serializers.builtin;

import dev.headrace.memory.MalformedDataException;
import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Finds a class that stored bytes name, without initializing it or keeping it alive. It asks the home loader, then the
 * thread's context loader, and last remembers what it wrote, which serves a loader that neither of them can see.
 */
public final class ClassFinder {
    private final Class<?> home;
    private final @Nullable DeclaredClasses declared;
    private final Map<String, Sighting> sightings = new ConcurrentHashMap<>();

    /** With null for {@code declared}, bytes may name any class. */
    public ClassFinder(Class<?> home, @Nullable DeclaredClasses declared) {
        this.declared = declared;
        this.home = home;
    }

    /** Notes a class whose name is being written. */
    public void remember(Class<?> type) {
        Sighting known = sightings.get(type.getName());
        if (known == null || known.type().get() != type || known.contextLoader().get() != contextLoader()) {
            sightings.put(
                    type.getName(), new Sighting(new WeakReference<>(type), new WeakReference<>(contextLoader())));
        }
    }

    /** The class of that name, which must be a subtype of all the {@code bounds}. */
    public Class<?> find(String name, Class<?>... bounds) throws MalformedDataException {
        Class<?> found = lookUp(name);
        if (found == null) {
            throw new MalformedDataException(
                    "The data holds a " + name
                            + ", but there is no such class. Put it on the class path, or set the thread's context class loader.");
        }
        for (Class<?> bound : bounds) {
            if (!bound.isAssignableFrom(found)) {
                throw new MalformedDataException(
                        "The data is corrupt: it holds a " + name + " where a " + bound.getName() + " belongs.");
            }
        }
        if (!admits(found)) {
            throw new MalformedDataException(undeclared(found));
        }
        return found;
    }

    public boolean admits(Class<?> type) {
        return declared == null || declared.admits(type);
    }

    public static String undeclared(Class<?> type) {
        return "The data holds a " + type.getName() + ", which its type does not declare. If you expect that class, "
                + "pass it to HeadraceSerde.allowing or SerializerConfig.restrictTo.";
    }

    public @Nullable Class<?> lookUp(String name) {
        Sighting sighting = sightings.get(name);
        Class<?> seen = sighting == null ? null : sighting.type().get();
        if (sighting != null && seen != null && sighting.contextLoader().get() == contextLoader()) {
            return seen;
        }
        Class<?> found = load(name, home.getClassLoader());
        found = found == null ? load(name, contextLoader()) : found;
        found = found == null ? seen : found;
        if (found != null) {
            remember(found);
        }
        return found;
    }

    private static @Nullable ClassLoader contextLoader() {
        return Thread.currentThread().getContextClassLoader();
    }

    /** The class of that name, not initialized, or null. */
    public static @Nullable Class<?> load(String name, @Nullable ClassLoader loader) {
        try {
            return Class.forName(name, false, loader);
        } catch (ClassNotFoundException | LinkageError | IllegalArgumentException e) {
            return null;
        }
    }

    private record Sighting(WeakReference<Class<?>> type, WeakReference<@Nullable ClassLoader> contextLoader) {}
}
