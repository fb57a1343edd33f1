package dev.headrace.kryo;

import com.esotericsoftware.kryo.KryoException;
import com.esotericsoftware.kryo.util.MapReferenceResolver;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The objects of the value that is being written or read. It looks through the first ones one by one, since most values
 * have no more, and hashing a new object is slow.
 */
@SuppressWarnings({"ReferenceEquality", "rawtypes"})
final class GraphReferences extends MapReferenceResolver {
    /** Collects the contents of a container while the graph refers to the container itself. */
    interface Staging {
        Object container();
    }

    private final @Nullable Object[] first = new Object[16];
    private final List<Object> unfinished = new ArrayList<>();
    private int written;
    private boolean sharesObjects;

    @Override
    public int addWrittenObject(Object object) {
        if (written < first.length) {
            first[written] = object;
        } else {
            writtenObjects.put(object, written);
        }
        return written++;
    }

    @Override
    public int getWrittenId(Object object) {
        int id = idOf(object);
        for (int i = 0; id >= 0 && i < unfinished.size(); i++) {
            if (unfinished.get(i) == object) {
                throw new KryoException("A " + object.getClass().getName() + " contains itself, but can only be made "
                        + "from its finished parts. Let the cycle pass through a mutable class or container instead.");
            }
        }
        return id;
    }

    private int idOf(Object object) {
        for (int id = 0; id < Math.min(written, first.length); id++) {
            if (first[id] == object) {
                return id;
            }
        }
        return written > first.length ? super.getWrittenId(object) : -1;
    }

    boolean isWritten(Object object) {
        return idOf(object) >= 0;
    }

    /** Writes the parts of an object that does not exist, when it is read, before all of them do. */
    void writeParts(Object whole, Runnable writing) {
        unfinished.add(whole);
        try {
            writing.run();
        } finally {
            unfinished.remove(unfinished.size() - 1);
        }
    }

    /** The number of the object whose serializer has just been asked to read it. */
    int latestReadId() {
        return readObjects.size() - 1;
    }

    @Override
    public void setReadObject(int id, Object object) {
        super.setReadObject(id, object instanceof Staging staging ? staging.container() : object);
    }

    @Override
    public Object getReadObject(Class type, int id) {
        Object object = super.getReadObject(type, id);
        sharesObjects |= object != null && object.getClass().getClassLoader() != null;
        return object;
    }

    /** Whether what has been read so far refers to an object twice, and so perhaps to one that is not complete yet. */
    boolean sharesObjects() {
        return sharesObjects;
    }

    @Override
    public void reset() {
        if (written > first.length || readObjects.size() > first.length) {
            super.reset();
        } else {
            readObjects.clear();
        }
        Arrays.fill(first, 0, Math.min(written, first.length), null);
        written = 0;
        sharesObjects = false;
    }
}
