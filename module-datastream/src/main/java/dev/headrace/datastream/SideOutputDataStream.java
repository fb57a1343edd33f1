package dev.headrace.datastream;

import dev.headrace.datastream.functions.OutputTag;
import dev.headrace.datastream.runtime.graph.Transformation;
import java.util.List;

/** The records that an operator emits under one {@link OutputTag}. */
public final class SideOutputDataStream<T> extends DataStream<T> {
    SideOutputDataStream(StreamExecutionEnvironment environment, Transformation<?> producer, OutputTag<T> tag) {
        super(environment, List.of(new Transformation.Input(producer, tag)));
    }
}
