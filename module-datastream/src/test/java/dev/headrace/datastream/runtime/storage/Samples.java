package dev.headrace.datastream.runtime.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.headrace.datastream.config.ExecutionConfig;
import dev.headrace.datastream.functions.MapFunction;
import dev.headrace.datastream.runtime.graph.GraphBuilder;
import dev.headrace.datastream.runtime.graph.Transformation;
import dev.headrace.datastream.spi.graph.StreamGraph;
import dev.headrace.datastream.spi.plan.OperatorPlan;
import dev.headrace.datastream.spi.snapshot.KeyedPart;
import dev.headrace.datastream.spi.snapshot.ListPart;
import dev.headrace.datastream.spi.snapshot.StateHeader;
import dev.headrace.types.Types;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Random;

/** Jobs of one operator, and made-up state for them. */
final class Samples {
    private Samples() {}

    static StreamGraph graph(int parallelism, int keyGroups) {
        MapFunction<Long, Long> same = value -> value;
        var step = new Transformation<>(1, "Count", Types.LONG, parallelism, new OperatorPlan.Map<>(same), List.of());
        step.setMaxParallelism(keyGroups);
        return GraphBuilder.build("job", new ExecutionConfig(), List.of(step));
    }

    static StateHeader header(String name) {
        return new StateHeader(name, "list", "String", new byte[] {1, 2, 3});
    }

    static ListPart list(String name, ListPart.Distribution distribution, List<String> elements) {
        return new ListPart(
                header(name),
                distribution,
                elements.stream().map(text -> text.getBytes(UTF_8)).toList());
    }

    static List<String> texts(List<ListPart> parts, String name) {
        return parts.stream()
                .filter(part -> part.header().name().equals(name))
                .flatMap(part -> part.elements().stream())
                .map(bytes -> new String(bytes, UTF_8))
                .toList();
    }

    /** Of a length up to {@code most}, but never empty. */
    static byte[] bytes(long seed, int most) {
        Random random = new Random(seed * 0x9E3779B97F4A7C15L);
        byte[] bytes = new byte[1 + random.nextInt(most)];
        random.nextBytes(bytes);
        return bytes;
    }

    /** Each group holds {@code bytes(seed + group, most)} as one entry. */
    static KeyedPart keyed(int[] groups, long seed, int most) {
        return new KeyedPart() {
            @Override
            public StateHeader header() {
                return Samples.header("keyed");
            }

            @Override
            public int[] groups() {
                return groups;
            }

            @Override
            public long writeGroup(int group, OutputStream target) throws IOException {
                target.write(bytes(seed + group, most));
                return 1;
            }
        };
    }
}
