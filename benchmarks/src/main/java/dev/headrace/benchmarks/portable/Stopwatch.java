package dev.headrace.benchmarks.portable;

/** Times a job in the same way on every engine. */
public final class Stopwatch {
    private Stopwatch() {}

    /** Executes a job, and returns the checksum of its results. */
    public interface Run {
        long on(Input input) throws Exception;
    }

    /** What a result adds to the checksum. It is not linear, so that results cannot make up for each other. */
    public static long digest(long result) {
        return result * (result | 1) + 1;
    }

    /** Prints the checksum and the records a second. {@code size} is the number of records at scale 1. */
    public static void print(long size, Run run) throws Exception {
        long records = (long) (size * Double.parseDouble(System.getProperty("scale", "1")));
        run.on(input(records / Integer.getInteger("warm.up.divisor", 4)));
        long start = System.nanoTime();
        run.on(input(0));
        long middle = System.nanoTime();
        long checksum = run.on(input(records));
        long whole = System.nanoTime() - middle;
        // The start of a job is not throughput. In a run too short to tell the two apart, it counts in part.
        long working = Math.max(whole - (middle - start), whole / 2);
        System.out.println(checksum + " " + records * 1e9 / working);
    }

    private static Input input(long records) {
        int parallelism = Integer.getInteger("parallelism", 2);
        long even = Math.max(100, records / parallelism) * parallelism;
        return new Input(even, parallelism, Integer.getInteger("keys", 10_000), Long.getLong("seed", 1));
    }
}
