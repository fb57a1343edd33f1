package dev.headrace.datastream.functions;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.NotSerializableException;
import java.io.ObjectOutputStream;
import java.io.Serializable;

/**
 * Hands a live object, such as a client or a queue, to the functions of an embedded job. A function that holds the
 * handle is copied as usual, but all copies get the same object.
 *
 * <p><b>Thread:</b> all subtasks use the object at once, so it must be safe for that. <b>Ownership:</b> the job never
 * closes it.
 */
public final class SharedHandle<T> implements Serializable {
    private static final long serialVersionUID = 1L;

    private final transient T object;

    private SharedHandle(T object) {
        this.object = object;
    }

    public static <T> SharedHandle<T> of(T object) {
        return new SharedHandle<>(requireNonNull(object, "object"));
    }

    public T get() {
        return object;
    }

    @SuppressWarnings("UnusedVariable") // Serialization asks for this signature.
    private void writeObject(ObjectOutputStream stream) throws IOException {
        throw new NotSerializableException(
                "The SharedHandle of a " + object.getClass().getName() + " cannot leave this JVM.");
    }
}
