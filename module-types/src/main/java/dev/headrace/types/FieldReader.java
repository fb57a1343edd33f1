package dev.headrace.types;

import dev.headrace.memory.DataInputView;
import java.io.IOException;

/** Reads one field, possibly nested, from a serialized value without making the value. It may be shared between threads. */
public interface FieldReader<F> {
    /** The field of the view's next value; null if that, or anything on the way, is null. The view stays where it was. */
    F read(DataInputView source) throws IOException;
}
