package dev.headrace.cep.pattern;

import static java.util.Objects.requireNonNull;

import dev.headrace.datastream.functions.FilterFunction;

/** A condition on the event alone. Its answer serves all partial matches, which makes it the faster kind. */
public abstract class SimpleCondition<T> extends IterativeCondition<T> implements FilterFunction<T> {
    private static final long serialVersionUID = 1L;

    protected SimpleCondition() {}

    public static <T> SimpleCondition<T> of(FilterFunction<T> filter) {
        return new Filtering<>(requireNonNull(filter, "filter"));
    }

    @Override
    public boolean filter(T value, Context<T> context) throws Exception {
        return filter(value);
    }

    private static final class Filtering<T> extends SimpleCondition<T> {
        private static final long serialVersionUID = 1L;

        private final FilterFunction<T> filter;

        Filtering(FilterFunction<T> filter) {
            this.filter = filter;
        }

        @Override
        public boolean filter(T value) throws Exception {
            return filter.filter(value);
        }
    }
}
