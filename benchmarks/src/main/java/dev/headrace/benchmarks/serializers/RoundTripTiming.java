package dev.headrace.benchmarks.serializers;

import java.io.IOException;
import java.util.Arrays;
import java.util.Objects;

/** Prints the nanoseconds and the bytes of one value's round trip, from the best batch of three seconds. */
public final class RoundTripTiming {
    private static final int VALUES = 1024;
    private static final int ROUNDS_IN_BATCH = 20;

    private RoundTripTiming() {}

    /** Takes the names of a shape and a library. The property {@code scale} applies to the time. */
    @SuppressWarnings("unchecked")
    public static void main(String[] args) throws IOException {
        Object[] values = new Object[VALUES];
        Object[] back = new Object[VALUES];
        Arrays.setAll(values, CommonShape.valueOf(args[0])::value);
        Library.RoundTrip roundTrip =
                Library.valueOf(args[1]).open((Class<Object>) values[0].getClass(), CommonShape.CLASSES);

        long end = System.nanoTime() + (long) (3e9 * Double.parseDouble(System.getProperty("scale", "1")));
        long best = Long.MAX_VALUE;
        int bytes = 0;
        do {
            long start = System.nanoTime();
            for (int round = 0; round < ROUNDS_IN_BATCH; round++) {
                bytes = roundTrip.run(values, back);
            }
            best = Math.min(best, System.nanoTime() - start);
        } while (System.nanoTime() - end < 0);

        for (int i = 0; i < VALUES; i++) {
            if (!Objects.deepEquals(CommonShape.contentOf(values[i]), CommonShape.contentOf(back[i]))) {
                throw new IllegalStateException(args[1] + " changed a value.");
            }
        }
        System.out.println((double) best / ROUNDS_IN_BATCH / VALUES + " " + bytes / VALUES);
    }
}
