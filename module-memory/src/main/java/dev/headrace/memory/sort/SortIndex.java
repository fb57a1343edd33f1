package dev.headrace.memory.sort;

import dev.headrace.memory.jit.OutOfLine;
import dev.headrace.memory.paged.PagedOutputView;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The prefixes and pointers of the records in some pages, and their stable sort. It is a radix sort from the most
 * significant digit, with each digit fitted to the range of the prefixes at hand.
 */
final class SortIndex {
    /** A prefix and a pointer, and as much again in case one bucket gets nearly all records. */
    static final int BYTES_PER_RECORD = 2 * (Long.BYTES + Integer.BYTES);

    private static final int WIDEST_DIGIT = 11;
    private static final int SMALL_RANGE = 32;

    // Shifted to compare as signed.
    private final long[] keys;
    private final int[] pointers;
    private final PagedRecords records;
    private final PagedRecords others;
    private long[] spareKeys = new long[0];
    private int[] sparePointers = new int[0];
    private final List<int[]> bucketsByDepth = new ArrayList<>();

    SortIndex(PagedOutputView pages, int count) {
        keys = new long[count];
        pointers = new int[count];
        records = new PagedRecords(pages.reader(), pointers);
        others = new PagedRecords(pages.reader(), pointers);
    }

    SortedRecords records() {
        return records;
    }

    /** Fills the index from the pages, whose keys lie in the given range. The first digit is sorted on the way in. */
    void sortByPrefix(long lowest, long highest) throws IOException {
        int shift = shiftFor(highest - lowest, keys.length);
        int[] buckets = buckets(0, (highest - lowest) >>> shift);
        for (int i = 0, pointer = 0; i < keys.length; i++, pointer = records.followingPointer()) {
            records.seek(pointer);
            buckets[(int) (((records.prefix ^ Long.MIN_VALUE) - lowest) >>> shift)]++;
        }
        toStarts(buckets, (highest - lowest) >>> shift);
        for (int i = 0, pointer = 0; i < keys.length; i++, pointer = records.followingPointer()) {
            records.seek(pointer);
            long key = records.prefix ^ Long.MIN_VALUE;
            int slot = buckets[(int) ((key - lowest) >>> shift)]++;
            keys[slot] = key;
            pointers[slot] = pointer;
        }
        sortBuckets(0, keys.length, buckets, 0);
    }

    @OutOfLine
    private void sort(int from, int to, int depth) {
        long lowest = keys[from];
        long highest = lowest;
        for (int i = from + 1; i < to; i++) {
            lowest = Math.min(lowest, keys[i]);
            highest = Math.max(highest, keys[i]);
        }
        if (lowest == highest) {
            return;
        }
        int shift = shiftFor(highest - lowest, to - from);
        int[] buckets = buckets(depth, (highest - lowest) >>> shift);
        for (int i = from; i < to; i++) {
            buckets[(int) ((keys[i] - lowest) >>> shift)]++;
        }
        toStarts(buckets, (highest - lowest) >>> shift);
        scatter(from, to, buckets, lowest, shift);
        sortBuckets(from, to, buckets, depth);
    }

    @OutOfLine
    private void scatter(int from, int to, int[] buckets, long lowest, int shift) {
        growSpares(to - from);
        long[] movedKeys = spareKeys;
        int[] movedPointers = sparePointers;
        for (int i = from; i < to; i++) {
            int slot = buckets[(int) ((keys[i] - lowest) >>> shift)]++;
            movedKeys[slot] = keys[i];
            movedPointers[slot] = pointers[i];
        }
        System.arraycopy(movedKeys, 0, keys, from, to - from);
        System.arraycopy(movedPointers, 0, pointers, from, to - from);
    }

    /** Each bucket holds its end. Stretches of small buckets are left to one insertion sort. */
    @OutOfLine
    private void sortBuckets(int from, int to, int[] buckets, int depth) {
        int unsorted = from;
        for (int bucket = 0, start = from; start < to; bucket++) {
            int end = from + buckets[bucket];
            if (end - start > SMALL_RANGE) {
                insertionSort(unsorted, start);
                sort(start, end, depth + 1);
                unsorted = end;
            }
            start = end;
        }
        insertionSort(unsorted, to);
    }

    @OutOfLine
    private void insertionSort(int from, int to) {
        for (int i = from + 1; i < to; i++) {
            long key = keys[i];
            if (keys[i - 1] > key) {
                int pointer = pointers[i];
                int slot = i;
                do {
                    keys[slot] = keys[slot - 1];
                    pointers[slot] = pointers[slot - 1];
                    slot--;
                } while (slot > from && keys[slot - 1] > key);
                keys[slot] = key;
                pointers[slot] = pointer;
            }
        }
    }

    /** How far to shift an unsigned distance of up to {@code range}, for about one bucket to a record. */
    private static int shiftFor(long range, int count) {
        int digit = Math.min(WIDEST_DIGIT, Integer.SIZE - Integer.numberOfLeadingZeros(count | 1));
        return Math.max(0, Long.SIZE - Long.numberOfLeadingZeros(range) - digit);
    }

    @OutOfLine
    private int[] buckets(int depth, long last) {
        while (bucketsByDepth.size() <= depth) {
            bucketsByDepth.add(new int[1 << WIDEST_DIGIT]);
        }
        int[] buckets = bucketsByDepth.get(depth);
        Arrays.fill(buckets, 0, (int) last + 1, 0);
        return buckets;
    }

    private static void toStarts(int[] buckets, long last) {
        for (int bucket = 0, start = 0; bucket <= (int) last; bucket++) {
            int count = buckets[bucket];
            buckets[bucket] = start;
            start += count;
        }
    }

    @OutOfLine
    private void growSpares(int needed) {
        if (spareKeys.length < needed) {
            int capacity = Math.min(keys.length, needed + needed / 4);
            spareKeys = new long[capacity];
            sparePointers = new int[capacity];
        }
    }

    /** Orders the records of each equal prefix. Only these are read. */
    void sortTies(boolean bySecondPrefix, @Nullable TieBreaker tieBreaker) throws IOException {
        sortTies(0, keys.length, bySecondPrefix, tieBreaker);
    }

    private void sortTies(int from, int to, boolean bySecondPrefix, @Nullable TieBreaker tieBreaker)
            throws IOException {
        for (int start = from, end; start < to; start = end) {
            end = start + 1;
            while (end < to && keys[end] == keys[start]) {
                end++;
            }
            if (end - start > 1 && bySecondPrefix) {
                sortBySecondPrefix(start, end);
                sortTies(start, end, false, tieBreaker);
            } else if (end - start > 1 && tieBreaker != null) {
                growSpares(end - start);
                mergeSort(start, end, tieBreaker);
            }
        }
    }

    private void sortBySecondPrefix(int from, int to) throws IOException {
        for (int i = from; i < to; i++) {
            if ((i - from) % SMALL_RANGE == 0) {
                records.prefetch(i, Math.min(to, i + SMALL_RANGE));
            }
            records.seek(pointers[i]);
            keys[i] = records.secondPrefix ^ Long.MIN_VALUE;
        }
        if (to - from > SMALL_RANGE) {
            sort(from, to, 0);
        } else {
            insertionSort(from, to);
        }
    }

    private void mergeSort(int from, int to, TieBreaker tieBreaker) throws IOException {
        if (to - from < 2) {
            return;
        }
        int middle = (from + to) >>> 1;
        mergeSort(from, middle, tieBreaker);
        mergeSort(middle, to, tieBreaker);
        if (inOrder(pointers[middle - 1], pointers[middle], tieBreaker)) {
            return;
        }
        int[] left = sparePointers;
        System.arraycopy(pointers, from, left, 0, middle - from);
        for (int taken = 0, right = middle, slot = from; taken < middle - from; slot++) {
            boolean fromLeft = right == to || inOrder(left[taken], pointers[right], tieBreaker);
            pointers[slot] = fromLeft ? left[taken++] : pointers[right++];
        }
    }

    private boolean inOrder(int pointer, int otherPointer, TieBreaker tieBreaker) throws IOException {
        records.seek(pointer);
        others.seek(otherPointer);
        return tieBreaker.compare(records.record, others.record) <= 0;
    }
}
