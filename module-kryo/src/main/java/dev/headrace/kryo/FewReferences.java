package dev.headrace.kryo;

import com.esotericsoftware.kryo.util.MapReferenceResolver;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Looks through the first objects of a value one by one. Most values have no more, and hashing a new object is slow. */
final class FewReferences extends MapReferenceResolver {
    private final @Nullable Object[] first = new Object[16];
    private int written;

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
    @SuppressWarnings("ReferenceEquality")
    public int getWrittenId(Object object) {
        for (int id = 0; id < Math.min(written, first.length); id++) {
            if (first[id] == object) {
                return id;
            }
        }
        return written > first.length ? super.getWrittenId(object) : -1;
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
    }
}
