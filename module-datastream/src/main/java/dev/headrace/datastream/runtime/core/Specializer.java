package dev.headrace.datastream.runtime.core;

import dev.headrace.serializers.copies.ClassCopies;
import dev.headrace.serializers.copies.Copier;
import java.lang.invoke.MethodHandles;
import java.lang.ref.WeakReference;
import java.lang.reflect.Constructor;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Gives each place in a chain its own copy of a template class, so that every call along the chain has one receiver,
 * the chain inlines, and short-lived records never reach the heap. {@link ClassCopies} says what a template is.
 *
 * <p>Chains with the same signature ask in the same order and get the same copies. So the subtasks of an operator, and
 * later runs of a job, share compiled code.
 */
public final class Specializer {
    private static final int CACHED_CHAINS = 256;

    // Keyed by names, not classes, so that it keeps no user's class loader alive. A clash could only cost speed.
    private static final Map<String, List<Copy>> COPIES_BY_SIGNATURE = new LinkedHashMap<>(16, 0.75f, true) {
        @Override
        protected boolean removeEldestEntry(Map.Entry<String, List<Copy>> eldest) {
            return size() > CACHED_CHAINS;
        }
    };

    private final List<Copy> copies;
    private int place;

    public Specializer(String signature) {
        synchronized (COPIES_BY_SIGNATURE) {
            copies = COPIES_BY_SIGNATURE.computeIfAbsent(signature, absent -> new ArrayList<>());
        }
    }

    /** An instance of the copy of an operator, or of a part of one, for the next place in the chain. */
    public <T> T operator(MethodHandles.Lookup lookup, Class<T> template, @Nullable Object... arguments) {
        return this.<T>copyOf(lookup, template, OperatorCopier::new).create(arguments);
    }

    /** The copy of one of this module's other templates, for the next place in the chain. */
    public <T> Factory<T> copyOf(Class<?> template) {
        return copyOf(MethodHandles.lookup(), template, Copier::new);
    }

    private <T> Factory<T> copyOf(MethodHandles.Lookup lookup, Class<?> template, Function<Class<?>, Copier> copier) {
        int wanted = place++;
        synchronized (copies) {
            copies.removeIf(copy -> copy.type().refersTo(null));
            for (Copy copy : copies) {
                Class<?> type = copy.type().get();
                if (copy.place() == wanted && type != null && type.getSuperclass() == template) {
                    return new Factory<>(opened(type.getDeclaredConstructors()[0]));
                }
            }
            Constructor<?> constructor = ClassCopies.define(lookup, template, copier);
            Class<?> type = constructor.getDeclaringClass();
            boolean ours = template.getClassLoader() == Specializer.class.getClassLoader();
            copies.add(new Copy(wanted, type.getName(), new WeakReference<>(type), ours ? type : null));
            return new Factory<>(opened(constructor));
        }
    }

    private static Constructor<?> opened(Constructor<?> constructor) {
        constructor.setAccessible(true);
        return constructor;
    }

    /** The number of copies that have been asked for. */
    public int nextPlace() {
        return place;
    }

    /** What stack traces call the copies for a run of places. Any thread may ask. */
    public Set<String> classNames(int fromPlace, int toPlace) {
        synchronized (copies) {
            return copies.stream()
                    .filter(copy -> copy.place() >= fromPlace && copy.place() < toPlace)
                    .map(Copy::name)
                    .collect(Collectors.toSet());
        }
    }

    /** {@code kept} is null for the copy of another class loader's template, which must not outlive its job. */
    private record Copy(
            int place,
            String name,
            WeakReference<Class<?>> type,
            @Nullable Class<?> kept) {}

    /** Makes instances of one copy. */
    public record Factory<T>(Constructor<?> constructor) {
        @SuppressWarnings("unchecked")
        public T create(@Nullable Object... arguments) {
            return (T) ClassCopies.instantiate(constructor, arguments);
        }
    }
}
