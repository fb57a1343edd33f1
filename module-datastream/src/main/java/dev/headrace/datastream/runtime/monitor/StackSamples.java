package dev.headrace.datastream.runtime.monitor;

import dev.headrace.network.PipelinedPartition;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Where one task's thread was found. Every operator of a chain runs in copies of classes that are its alone, so the
 * innermost such frame tells which is at work, at no cost to the chain.
 */
public final class StackSamples {
    private static final List<String> ENGINE = List.of(
            "dev.headrace.datastream.runtime.",
            "dev.headrace.datastream.spi.",
            "dev.headrace.datastream.connector.",
            "java.",
            "jdk.");

    private final Thread thread;
    private final List<Set<String>> classesByOperator;
    private final List<Sample> samples = new ArrayList<>();

    /** {@code classesByOperator} is in the order of the chain. */
    public StackSamples(Thread thread, List<Set<String>> classesByOperator) {
        this.thread = thread;
        this.classesByOperator = classesByOperator;
    }

    void takeFrom(Map<Thread, StackTraceElement[]> stacks) {
        String call = "";
        for (StackTraceElement frame : stacks.getOrDefault(thread, new StackTraceElement[0])) {
            String type = frame.getClassName();
            if (type.equals(PipelinedPartition.class.getName())
                    && frame.getMethodName().startsWith("await")) {
                // Back pressure, which is not the work of the operator that meets it.
                return;
            }
            for (int place = 0; place < classesByOperator.size(); place++) {
                if (classesByOperator.get(place).contains(type)) {
                    samples.add(new Sample(place, call));
                    return;
                }
            }
            if (frame.getLineNumber() > 0 && ENGINE.stream().noneMatch(type::startsWith)) {
                call = type + "." + frame.getMethodName() + "(" + frame.getFileName() + ":" + frame.getLineNumber()
                        + ")";
            }
        }
    }

    /** The place in the chain of the operator that was found most often, if any was. */
    Optional<Integer> busiest() {
        return commonest(samples.stream().map(Sample::place));
    }

    /** The line of the operator's function that was found most often. */
    Optional<String> callIn(int place) {
        return commonest(samples.stream()
                        .filter(sample -> sample.place() == place)
                        .map(Sample::call))
                .filter(call -> !call.isEmpty());
    }

    private static <T> Optional<T> commonest(Stream<T> values) {
        return values.collect(Collectors.groupingBy(Function.identity(), Collectors.counting())).entrySet().stream()
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey);
    }

    private record Sample(int place, String call) {}
}
