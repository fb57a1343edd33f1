package dev.headrace.memory.sort;

import dev.headrace.memory.DataInputView;
import java.io.IOException;

/** Orders two records whose prefixes are equal. Each view covers one whole record, and need not be read to its end. */
@FunctionalInterface
public interface TieBreaker {
    int compare(DataInputView first, DataInputView second) throws IOException;
}
