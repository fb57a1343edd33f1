package dev.headrace.benchmarks.beside;

import dev.headrace.benchmarks.serializers.CommonShape;
import dev.headrace.benchmarks.serializers.Library;
import dev.headrace.benchmarks.serializers.RoundTripTiming;
import java.io.IOException;
import java.util.List;

/** Prints what a round trip of each common shape costs each serialization library. */
final class Codecs {
    private Codecs() {}

    static void compare() throws IOException, InterruptedException {
        Series overFory = new Series();
        Series overKryo = new Series();
        Series overFlink = new Series();
        for (CommonShape shape : CommonShape.values()) {
            System.out.printf("%-7s", shape);
            double ours = nanos(shape, Library.HEADRACE);
            overFory.add(Math.min(nanos(shape, Library.FORY), nanos(shape, Library.FORY_FIXED)) / ours);
            overKryo.add(nanos(shape, Library.KRYO) / ours);
            overFlink.add(nanos(shape, Library.FLINK) / ours);
            System.out.println();
        }
        System.out.printf(
                "geometric mean: %.1f times Fory's better mode, %.1f times Kryo, %.1f times Flink%n",
                overFory.geometricMean(), overKryo.geometricMean(), overFlink.geometricMean());
    }

    private static double nanos(CommonShape shape, Library library) throws IOException, InterruptedException {
        // Flink's class path has all the libraries.
        List<String> printed =
                Engine.FLINK.run(RoundTripTiming.class, List.of("-Xms2g", "-Xmx2g"), shape.name(), library.name());
        double nanos = Double.parseDouble(printed.get(0));
        System.out.printf("   %s %6.1f ns %3s B", library, nanos, printed.get(1));
        return nanos;
    }
}
