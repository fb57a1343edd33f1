package dev.headrace.datastream;

import dev.headrace.datastream.functions.KeySelector;
import dev.headrace.datastream.functions.MapFunction;
import dev.headrace.datastream.runtime.graph.WindowChoice;
import dev.headrace.datastream.spi.plan.SidesCall;
import dev.headrace.datastream.windowing.TaggedUnion;
import dev.headrace.datastream.windowing.Window;
import dev.headrace.datastream.windowing.WindowAssigner;
import dev.headrace.types.TypeExtractor;
import dev.headrace.types.TypeInformation;
import java.util.function.Consumer;

/** A window join or co-group: the union of the two streams' tagged records, in ordinary keyed windows. Immutable. */
record WindowedSides<L, R, K, W extends Window>(
        DataStream<L> left,
        DataStream<R> right,
        KeySelector<TaggedUnion<L, R>, K> key,
        TypeInformation<K> keyType,
        WindowAssigner<? super TaggedUnion<L, R>, W> assigner,
        Consumer<WindowChoice<TaggedUnion<L, R>, K, W>> settings) {

    WindowedSides(
            DataStream<L> left,
            DataStream<R> right,
            KeySelector<L, K> leftKey,
            KeySelector<R, K> rightKey,
            TypeInformation<K> keyType,
            WindowAssigner<? super TaggedUnion<L, R>, W> assigner) {
        this(left, right, new EitherKey<>(leftKey, rightKey), keyType, assigner, plan -> {});
    }

    WindowedSides<L, R, K, W> with(Consumer<WindowChoice<TaggedUnion<L, R>, K, W>> setting) {
        return new WindowedSides<>(left, right, key, keyType, assigner, settings.andThen(setting));
    }

    <OUT> TypeInformation<OUT> outputType(Object function, Class<?> contract) {
        return TypeExtractor.getOutputType(function, contract, 2, left.getType(), right.getType());
    }

    <OUT> SingleOutputStreamOperator<OUT> apply(SidesCall<K, W, L, R, OUT> call, TypeInformation<OUT> type) {
        TypeInformation<TaggedUnion<L, R>> tagged =
                TypeExtractor.getTypeArgument(new Tagging<L, R>(), Sides.class, 2, left.getType(), right.getType());
        DataStream<TaggedUnion<L, R>> both =
                tag(left, TaggedUnion::one, tagged).union(tag(right, TaggedUnion::two, tagged));
        Windowing<TaggedUnion<L, R>, K, W> windows = new Windowing<>(both.keyBy(key, keyType), assigner, true);
        settings.accept(windows.plan);
        return windows.buffer(call, type).name("Window Join");
    }

    private static <T, U> DataStream<U> tag(DataStream<T> side, MapFunction<T, U> tagger, TypeInformation<U> type) {
        return side.map(tagger, type).name("Join Input").setParallelism(side.getParallelism());
    }

    /** With {@link Tagging}, lets the type extractor work out the union's type from those of the sides. */
    @SuppressWarnings("UnusedTypeParameter")
    private interface Sides<A, B, U> {}

    private static final class Tagging<A, B> implements Sides<A, B, TaggedUnion<A, B>> {}

    private record EitherKey<L, R, K>(KeySelector<L, K> left, KeySelector<R, K> right)
            implements KeySelector<TaggedUnion<L, R>, K> {
        @Override
        public K getKey(TaggedUnion<L, R> value) throws Exception {
            return value.isOne() ? left.getKey(value.getOne()) : right.getKey(value.getTwo());
        }
    }
}
