package dev.headrace.datastream;

import dev.headrace.datastream.functions.CoGroupFunction;
import dev.headrace.datastream.functions.KeySelector;
import dev.headrace.datastream.spi.plan.SidesCall;
import dev.headrace.datastream.windowing.Evictor;
import dev.headrace.datastream.windowing.TaggedUnion;
import dev.headrace.datastream.windowing.Trigger;
import dev.headrace.datastream.windowing.Window;
import dev.headrace.datastream.windowing.WindowAssigner;
import dev.headrace.types.TypeInformation;
import java.time.Duration;

/** Two streams whose records are grouped together by key and window. */
public final class CoGroupedStreams<T1, T2> {
    private final DataStream<T1> first;
    private final DataStream<T2> second;

    CoGroupedStreams(DataStream<T1> first, DataStream<T2> second) {
        this.first = first;
        this.second = second;
    }

    /** The key of the first stream's records. */
    public <KEY> Where<KEY> where(KeySelector<T1, KEY> key) {
        return new Where<>(first.keyBy(key));
    }

    public <KEY> Where<KEY> where(KeySelector<T1, KEY> key, TypeInformation<KEY> keyType) {
        return new Where<>(first.keyBy(key, keyType));
    }

    /** The first stream has its key. */
    public final class Where<KEY> {
        private final KeyedStream<T1, KEY> keyedFirst;

        private Where(KeyedStream<T1, KEY> keyedFirst) {
            this.keyedFirst = keyedFirst;
        }

        /** The key of the second stream's records. */
        public EqualTo equalTo(KeySelector<T2, KEY> key) {
            return equalTo(key, keyedFirst.getKeyType());
        }

        public EqualTo equalTo(KeySelector<T2, KEY> key, TypeInformation<KEY> keyType) {
            keyedFirst.requireKeyType(keyType);
            return new EqualTo(key);
        }

        /** Both streams have their keys. */
        public final class EqualTo {
            private final KeySelector<T2, KEY> secondKey;

            private EqualTo(KeySelector<T2, KEY> secondKey) {
                this.secondKey = secondKey;
            }

            public <W extends Window> WithWindow<T1, T2, KEY, W> window(
                    WindowAssigner<? super TaggedUnion<T1, T2>, W> assigner) {
                return new WithWindow<>(new WindowedSides<>(
                        first, second, keyedFirst.getKeySelector(), secondKey, keyedFirst.getKeyType(), assigner));
            }
        }
    }

    /** The streams have their windows. The settings are those of a {@link WindowedStream}. */
    public static final class WithWindow<T1, T2, KEY, W extends Window> {
        private final WindowedSides<T1, T2, KEY, W> sides;

        private WithWindow(WindowedSides<T1, T2, KEY, W> sides) {
            this.sides = sides;
        }

        public WithWindow<T1, T2, KEY, W> trigger(Trigger<? super TaggedUnion<T1, T2>, ? super W> trigger) {
            return new WithWindow<>(sides.with(plan -> plan.setTrigger(trigger)));
        }

        public WithWindow<T1, T2, KEY, W> evictor(Evictor<? super TaggedUnion<T1, T2>, ? super W> evictor) {
            return new WithWindow<>(sides.with(plan -> plan.setEvictor(evictor)));
        }

        public WithWindow<T1, T2, KEY, W> allowedLateness(Duration lateness) {
            return new WithWindow<>(sides.with(plan -> plan.setLateness(lateness)));
        }

        public <T> SingleOutputStreamOperator<T> apply(CoGroupFunction<T1, T2, T> function) {
            return apply(function, sides.outputType(function, CoGroupFunction.class));
        }

        public <T> SingleOutputStreamOperator<T> apply(CoGroupFunction<T1, T2, T> function, TypeInformation<T> type) {
            return sides.apply(new SidesCall.CoGroup<>(function), type);
        }
    }
}
