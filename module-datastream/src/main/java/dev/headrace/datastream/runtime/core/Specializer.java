package dev.headrace.datastream.runtime.core;

import dev.headrace.datastream.spi.operator.Recipe;
import dev.headrace.serializers.copies.ClassCopies;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Gives each place in a chain its own copy of a template class, so that every call along the chain has one receiver,
 * the chain inlines, and short-lived records never reach the heap. {@link ClassCopies} says what a template must avoid.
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

    /** Makes the recipe's instance, and those of the recipes among its arguments, passing each the context. */
    public <T> T create(Recipe<T> recipe, Object context) {
        Object[] arguments = new Object[recipe.arguments().size() + 1];
        arguments[0] = context;
        for (int i = 1; i < arguments.length; i++) {
            Object argument = recipe.arguments().get(i - 1);
            arguments[i] = argument instanceof Recipe<?> nested ? create(nested, context) : argument;
        }
        return this.<T>copyOf(recipe.template()).create(arguments);
    }

    /** The copy of {@code template} for the next place in the chain. */
    public <T> Factory<T> copyOf(Class<?> template) {
        int wanted = place++;
        synchronized (copies) {
            for (Copy copy : copies) {
                if (copy.place() == wanted && copy.template() == template) {
                    return new Factory<>(copy.constructor());
                }
            }
            Constructor<?> constructor = ClassCopies.define(lookupFor(template), template);
            constructor.setAccessible(true);
            copies.add(new Copy(wanted, template, constructor));
            return new Factory<>(constructor);
        }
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
                    .map(copy -> copy.constructor().getDeclaringClass().getName())
                    .collect(Collectors.toSet());
        }
    }

    /** Only a module itself may define hidden classes in it, so an extension's template hands over its own look-up. */
    private static MethodHandles.Lookup lookupFor(Class<?> template) {
        if (template.getModule().equals(Specializer.class.getModule())) {
            return MethodHandles.lookup();
        }
        try {
            Method lookup = template.getDeclaredMethod("lookup");
            lookup.setAccessible(true);
            return (MethodHandles.Lookup) lookup.invoke(null);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("The template " + template.getName() + " needs a static lookup().", e);
        }
    }

    private record Copy(int place, Class<?> template, Constructor<?> constructor) {}

    /** Makes instances of one copy. */
    public record Factory<T>(Constructor<?> constructor) {
        @SuppressWarnings("unchecked")
        public T create(@Nullable Object... arguments) {
            return (T) ClassCopies.instantiate(constructor, arguments);
        }
    }
}
