package dev.headrace.datastream.spi.plan;

import dev.headrace.datastream.functions.CoGroupFunction;
import dev.headrace.datastream.functions.Collector;
import dev.headrace.datastream.functions.FlatJoinFunction;
import dev.headrace.datastream.functions.JoinFunction;
import dev.headrace.datastream.windowing.TaggedUnion;
import dev.headrace.datastream.windowing.Window;
import dev.headrace.datastream.windowing.WindowContext;
import java.util.ArrayList;
import java.util.List;

/** The function of a window join or co-group, which sees the window's records by side. */
public interface SidesCall<K, W extends Window, L, R, OUT> extends WindowCall<K, W, TaggedUnion<L, R>, OUT> {
    void apply(List<L> left, List<R> right, Collector<OUT> out) throws Exception;

    @Override
    default void apply(K key, WindowContext<W> context, List<TaggedUnion<L, R>> input, Collector<OUT> out)
            throws Exception {
        List<L> left = new ArrayList<>();
        List<R> right = new ArrayList<>();
        for (TaggedUnion<L, R> record : input) {
            if (record.isOne()) {
                left.add(record.getOne());
            } else {
                right.add(record.getTwo());
            }
        }
        apply(left, right, out);
    }

    /** A {@link CoGroupFunction}. */
    record CoGroup<K, W extends Window, L, R, OUT>(CoGroupFunction<L, R, OUT> function)
            implements SidesCall<K, W, L, R, OUT> {
        @Override
        public void apply(List<L> left, List<R> right, Collector<OUT> out) throws Exception {
            function.coGroup(left, right, out);
        }
    }

    /** A {@link JoinFunction}. */
    record Join<K, W extends Window, L, R, OUT>(JoinFunction<L, R, OUT> function)
            implements SidesCall<K, W, L, R, OUT> {
        @Override
        public void apply(List<L> left, List<R> right, Collector<OUT> out) throws Exception {
            for (L first : left) {
                for (R second : right) {
                    out.collect(function.join(first, second));
                }
            }
        }
    }

    /** A {@link FlatJoinFunction}. */
    record FlatJoin<K, W extends Window, L, R, OUT>(FlatJoinFunction<L, R, OUT> function)
            implements SidesCall<K, W, L, R, OUT> {
        @Override
        public void apply(List<L> left, List<R> right, Collector<OUT> out) throws Exception {
            for (L first : left) {
                for (R second : right) {
                    function.join(first, second, out);
                }
            }
        }
    }
}
