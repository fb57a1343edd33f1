package dev.headrace.datastream.spi.graph;

import static java.util.Objects.requireNonNull;

import dev.headrace.datastream.connector.NumberSequenceSource;
import dev.headrace.datastream.functions.SharedHandle;
import dev.headrace.datastream.job.InvalidProgramException;
import dev.headrace.datastream.spi.plan.PlanPart;
import dev.headrace.datastream.spi.support.Shared;
import dev.headrace.types.TypeInformation;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.io.OutputStream;
import java.io.Serializable;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A plan frozen as it was when the job was executed, from which each subtask gets its own copy of the user's objects.
 * Copies are made by Java serialization, which is skipped when nothing in the plan has state.
 */
public final class Blueprint<T extends PlanPart> implements Serializable {
    private static final long serialVersionUID = 1L;

    private final String owner;
    private final T original;
    private final byte @Nullable [] bytes;
    // What stays out of the bytes. Keeping the classes makes a copy work whichever loader they came from.
    private final List<Object> shared = new ArrayList<>();
    private final Map<String, Class<?>> classes = new HashMap<>();

    /** {@code owner} names the operator, should something in the plan not be serializable. */
    public Blueprint(T plan, String owner) {
        original = plan;
        this.owner = owner;
        bytes = needsNoCopy(plan) ? null : freeze(plan, null);
    }

    /** The plan with the user's own objects, which must not be run. */
    T original() {
        return original;
    }

    @SuppressWarnings("unchecked")
    public T newCopy() {
        if (bytes == null) {
            return original;
        }
        try (ObjectInputStream stream = new Thawing(bytes)) {
            return (T) stream.readObject();
        } catch (IOException | ClassNotFoundException e) {
            throw new IllegalStateException("A function was serialized but cannot be read back: " + e, e);
        }
    }

    /** {@code captures} is null on the first try, since most functions need no looking into. */
    private byte[] freeze(T plan, @Nullable Captures captures) {
        ByteArrayOutputStream target = new ByteArrayOutputStream();
        List<Object> unserializable = new ArrayList<>();
        try (ObjectOutputStream stream = new Freezing(target, captures, unserializable)) {
            stream.writeObject(plan);
        } catch (IOException e) {
            if (captures == null) {
                return freeze(plan, new Captures(plan));
            }
            throw new InvalidProgramException(
                    ("The function of operator \"%s\" cannot be copied to its subtasks: %s. Make it in open(...) and keep it in a "
                                    + "transient field, or, to share one live object with an embedded job, hold it in SharedHandle.of(...).")
                            .formatted(owner, unserializable.isEmpty() ? e : captures.describe(unserializable.get(0))),
                    e);
        }
        return target.toByteArray();
    }

    private static boolean needsNoCopy(@Nullable Object argument) {
        if (argument instanceof PlanPart plan) {
            for (Object nested : plan.parts()) {
                if (!needsNoCopy(nested)) {
                    return false;
                }
            }
            return true;
        }
        return argument == null
                || isShared(argument)
                || argument instanceof String
                || argument instanceof Long
                || argument instanceof Integer
                || argument instanceof Boolean
                || argument instanceof Enum<?>
                || hasNoFields(argument.getClass());
    }

    static boolean isShared(Object object) {
        return object instanceof Shared
                || object instanceof SharedHandle<?>
                || object instanceof TypeInformation<?>
                || object instanceof NumberSequenceSource;
    }

    private static boolean hasNoFields(Class<?> type) {
        for (Class<?> part = type; part != null; part = part.getSuperclass()) {
            for (Field field : part.getDeclaredFields()) {
                if (!Modifier.isStatic(field.getModifiers())) {
                    return false;
                }
            }
        }
        return !type.isArray();
    }

    /** It travels to another JVM as a copy of its plan. */
    private Object writeReplace() {
        return new Shipped(newCopy(), owner);
    }

    private record Shipped(PlanPart plan, String owner) implements Serializable {
        private Object readResolve() {
            return new Blueprint<>(plan, owner);
        }
    }

    private static final class SharedReference implements Serializable {
        private static final long serialVersionUID = 1L;

        private final int index;

        SharedReference(int index) {
            this.index = index;
        }
    }

    private final class Freezing extends ObjectOutputStream {
        private final @Nullable Captures captures;
        private final List<Object> unserializable;

        Freezing(OutputStream target, @Nullable Captures captures, List<Object> unserializable) throws IOException {
            super(target);
            this.captures = captures;
            this.unserializable = unserializable;
            enableReplaceObject(true);
        }

        @Override
        protected void annotateClass(Class<?> type) {
            classes.put(type.getName(), type);
        }

        @Override
        protected @Nullable Object replaceObject(Object object) {
            if (captures != null && captures.isDispensable(object)) {
                return null;
            }
            if (!isShared(object)) {
                if (!(object instanceof Serializable)) {
                    unserializable.add(object);
                }
                return object;
            }
            shared.add(object);
            return new SharedReference(shared.size() - 1);
        }
    }

    private final class Thawing extends ObjectInputStream {
        Thawing(byte[] frozen) throws IOException {
            super(new ByteArrayInputStream(frozen));
            enableResolveObject(true);
        }

        @Override
        protected Class<?> resolveClass(ObjectStreamClass description) {
            return requireNonNull(classes.get(description.getName()));
        }

        @Override
        protected Object resolveObject(Object object) {
            return object instanceof SharedReference reference ? shared.get(reference.index) : object;
        }
    }
}
