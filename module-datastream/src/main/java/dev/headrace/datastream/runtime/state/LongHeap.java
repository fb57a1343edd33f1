package dev.headrace.datastream.runtime.state;

import java.util.Arrays;
import java.util.function.LongPredicate;

/** A priority queue of unboxed numbers, smallest first. */
final class LongHeap {
    private long[] numbers = new long[16];
    private int size;

    int size() {
        return size;
    }

    long smallest() {
        return numbers[0];
    }

    void add(long number) {
        if (size == numbers.length) {
            numbers = Arrays.copyOf(numbers, 2 * size);
        }
        int hole = size++;
        while (hole > 0 && numbers[(hole - 1) / 2] > number) {
            numbers[hole] = numbers[(hole - 1) / 2];
            hole = (hole - 1) / 2;
        }
        numbers[hole] = number;
    }

    void removeSmallest() {
        long last = numbers[--size];
        int hole = 0;
        for (int child = 1; child < size; child = 2 * hole + 1) {
            if (child + 1 < size && numbers[child + 1] < numbers[child]) {
                child++;
            }
            if (numbers[child] >= last) {
                break;
            }
            numbers[hole] = numbers[child];
            hole = child;
        }
        numbers[hole] = last;
        if (numbers.length > 64 && size < numbers.length / 8) {
            numbers = Arrays.copyOf(numbers, numbers.length / 2);
        }
    }

    /** Keeps one of each number that passes the test. */
    void retainDistinct(LongPredicate test) {
        // A sorted array is a heap.
        Arrays.sort(numbers, 0, size);
        int kept = 0;
        for (int i = 0; i < size; i++) {
            if ((kept == 0 || numbers[kept - 1] != numbers[i]) && test.test(numbers[i])) {
                numbers[kept++] = numbers[i];
            }
        }
        size = kept;
    }
}
