package dev.headrace.serializers.encoded.avro;

import dev.headrace.memory.DataInputView;
import dev.headrace.memory.MalformedDataException;
import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** One value on its way back from what a {@link Writing} made. */
final class Reading {
    /** An element may take no bytes, so a count is believed this far beyond those that remain. */
    private static final int MOST_EMPTY_ELEMENTS = 1 << 16;

    final DataInputView in;

    // Null for a value that has changed its schema, whose parts no longer line up with the bits.
    private final @Nullable BitSet choices;
    private int chosen;
    private int levelsLeft;
    private long elementsLeft;
    private boolean otherStrings;
    private boolean converted;

    Reading(DataInputView in, @Nullable BitSet choices, int maxDepth) {
        this.in = in;
        this.choices = choices;
        levelsLeft = maxDepth;
        elementsLeft = (long) in.available() + MOST_EMPTY_ELEMENTS;
    }

    /** A reading of the same value under another schema, which makes everywhere the choices that this one met. */
    Reading alike(DataInputView resolved, int maxDepth, boolean convertsAll) {
        Reading alike = new Reading(resolved, null, maxDepth);
        alike.otherStrings = otherStrings;
        alike.converted = converted || convertsAll;
        return alike;
    }

    /** Whether the next string is not of the class that its schema suggests. */
    boolean isOtherString(boolean javaByDefault) {
        boolean other = choices == null ? otherStrings && !javaByDefault : choices.get(chosen++);
        otherStrings |= other && !javaByDefault;
        return other;
    }

    boolean isConverted() {
        boolean chosenHere = choices == null ? converted : choices.get(chosen++);
        converted |= chosenHere;
        return chosenHere;
    }

    /** Returns false beyond the depth limit. */
    boolean descend() {
        return levelsLeft-- > 0;
    }

    void ascend() {
        levelsLeft++;
    }

    long number() throws IOException {
        long bits = 0;
        for (int shift = 0; shift < Long.SIZE; shift += 7) {
            int next = in.readByte();
            bits |= (long) (next & 0x7F) << shift;
            if (next >= 0) {
                return (bits >>> 1) ^ -(bits & 1);
            }
        }
        throw new MalformedDataException("The data is corrupt: a number does not end.");
    }

    int smallNumber() throws IOException {
        return Math.toIntExact(number());
    }

    /** The number of elements in the next block of an array or a map. */
    int count() throws IOException {
        int count = smallNumber();
        elementsLeft -= count;
        if (count < 0 || elementsLeft < 0) {
            throw new MalformedDataException("The data is corrupt: it claims " + count + " elements.");
        }
        return count;
    }

    byte[] bytes(int length) throws IOException {
        int start = in.take(length);
        return Arrays.copyOfRange(in.array(), start, start + length);
    }
}
