package dev.headrace.datastream.spi.graph;

import dev.headrace.datastream.spi.plan.PlanPart;
import java.io.Serializable;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What a plan's functions hold on to, found by following their fields as serialization would. It serves only once
 * serialization has failed: to leave out what is not needed, or else to say where the fault is.
 */
final class Captures {
    private static final int LONGEST_PATH = 12;

    // Breadth first, so each object has its shortest path.
    private final IdentityHashMap<Object, Step> reached = new IdentityHashMap<>();
    private final Deque<Object> pending = new ArrayDeque<>();
    private final Set<Object> unusedEnclosing = Collections.newSetFromMap(new IdentityHashMap<>());
    private final Map<Field, Boolean> isUnusedByField = new HashMap<>();

    Captures(PlanPart plan) {
        reach(plan, null, "");
        while (!pending.isEmpty()) {
            expand(pending.remove());
        }
    }

    /** Whether the object is held only as the enclosing instance of inner classes that never look at it. */
    boolean isDispensable(Object object) {
        return unusedEnclosing.contains(object) && !reached.containsKey(object);
    }

    /** Says where an object is held, such as in {@code Enrich.cache.client}, unless that is behind closed fields. */
    String describe(Object unserializable) {
        Deque<String> names = new ArrayDeque<>();
        for (Step step = reached.get(unserializable); step != null; step = step.previous()) {
            names.push(step.name());
        }
        String path = names.stream().limit(LONGEST_PATH).collect(Collectors.joining());
        return (names.isEmpty() ? "it holds" : path + (names.size() > LONGEST_PATH ? "... is" : " is")) + " a "
                + unserializable.getClass().getName() + ", which is not serializable";
    }

    private void expand(Object holder) {

        if (!(holder instanceof Serializable) || Blueprint.isShared(holder)) {
            return;
        }
        Step here = reached.get(holder);
        if (holder instanceof Map<?, ?> map) {
            map.keySet().forEach(key -> reach(key, here, "[a key]"));
            map.values().forEach(value -> reach(value, here, "[a value]"));
        } else if (holder instanceof Collection<?> || holder instanceof Object[]) {
            Object[] elements = holder instanceof Collection<?> all ? all.toArray() : (Object[]) holder;
            for (int i = 0; i < elements.length; i++) {
                reach(elements[i], here, "[" + i + "]");
            }
        }
        for (Class<?> type = holder.getClass();
                Serializable.class.isAssignableFrom(type);
                type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
                if ((field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) == 0 && field.trySetAccessible()) {
                    follow(holder, field, here);
                }
            }
        }
    }

    private void follow(Object holder, Field field, @Nullable Step here) {
        Object value;
        try {
            value = field.get(holder);
        } catch (IllegalAccessException e) {
            throw new AssertionError("The field was made accessible.", e);
        }
        if (value == null || field.getType().isPrimitive()) {
            return;
        }
        boolean enclosing = field.isSynthetic() && field.getName().startsWith("this$");
        if (enclosing && isUnusedByField.computeIfAbsent(field, unknown -> !FieldReads.mayRead(field))) {
            unusedEnclosing.add(value);
        } else if (isOurs(holder.getClass())) {
            // Our own wrappers mean nothing to the user: the path starts at what they wrap.
            reach(value, null, nameOf(value.getClass()));
        } else if (enclosing) {
            reach(value, here, ".(its enclosing instance)");
        } else if (holder.getClass().isHidden()) {
            reach(value, here, ".(a captured " + field.getType().getSimpleName() + ")");
        } else {
            reach(value, here, "." + field.getName().replaceFirst("^val\\$", ""));
        }
    }

    private static boolean isOurs(Class<?> type) {
        return Objects.equals(type.getProtectionDomain(), Captures.class.getProtectionDomain())
                && type.getName().startsWith("dev.headrace.datastream.");
    }

    private void reach(@Nullable Object object, @Nullable Step previous, String name) {
        if (object != null && reached.putIfAbsent(object, new Step(previous, name)) == null) {
            pending.add(object);
        }
    }

    private static String nameOf(Class<?> type) {
        if (type.isHidden()) {
            return "(a lambda in " + type.getNestHost().getSimpleName() + ")";
        }
        return type.isAnonymousClass()
                ? "(an anonymous class in " + type.getNestHost().getSimpleName() + ")"
                : type.getSimpleName();
    }

    private record Step(@Nullable Step previous, String name) {}
}
