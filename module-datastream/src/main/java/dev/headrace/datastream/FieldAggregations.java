package dev.headrace.datastream;

import dev.headrace.datastream.spi.plan.FoldPlan;
import dev.headrace.types.TypeInformation;

/**
 * The built-in aggregations over one field: after each record on a keyed stream, and for each window on a windowed one.
 *
 * <p>A field is given by its name, which may be a path such as {@code "order.amount"}, or by its position in a tuple
 * or record. Position 0 of a plain value is the value. {@code sum}, {@code min} and {@code max} give the first record
 * with that field replaced. {@code minBy} and {@code maxBy} give the record that has the extreme value; of several, the
 * first, unless {@code first} is false.
 */
public sealed interface FieldAggregations<T> permits KeyedStream, WindowedStream, AllWindowedStream {
    /** The type of the records that are aggregated. */
    TypeInformation<T> getInputType();

    default SingleOutputStreamOperator<T> sum(int position) {
        return sum(FieldPaths.at(getInputType(), position));
    }

    default SingleOutputStreamOperator<T> sum(String field) {
        return builtIn("Sum", new FoldPlan.Sum<>(getInputType(), field));
    }

    default SingleOutputStreamOperator<T> min(int position) {
        return min(FieldPaths.at(getInputType(), position));
    }

    default SingleOutputStreamOperator<T> min(String field) {
        return builtIn("Min", new FoldPlan.Extremum<>(getInputType(), field, false, FoldPlan.Pick.FIELD));
    }

    default SingleOutputStreamOperator<T> minBy(int position) {
        return minBy(position, true);
    }

    default SingleOutputStreamOperator<T> minBy(String field) {
        return minBy(field, true);
    }

    default SingleOutputStreamOperator<T> minBy(int position, boolean first) {
        return minBy(FieldPaths.at(getInputType(), position), first);
    }

    default SingleOutputStreamOperator<T> minBy(String field, boolean first) {
        return builtIn("Min By", new FoldPlan.Extremum<>(getInputType(), field, false, FoldPlan.Pick.record(first)));
    }

    default SingleOutputStreamOperator<T> max(int position) {
        return max(FieldPaths.at(getInputType(), position));
    }

    default SingleOutputStreamOperator<T> max(String field) {
        return builtIn("Max", new FoldPlan.Extremum<>(getInputType(), field, true, FoldPlan.Pick.FIELD));
    }

    default SingleOutputStreamOperator<T> maxBy(int position) {
        return maxBy(position, true);
    }

    default SingleOutputStreamOperator<T> maxBy(String field) {
        return maxBy(field, true);
    }

    default SingleOutputStreamOperator<T> maxBy(int position, boolean first) {
        return maxBy(FieldPaths.at(getInputType(), position), first);
    }

    default SingleOutputStreamOperator<T> maxBy(String field, boolean first) {
        return builtIn("Max By", new FoldPlan.Extremum<>(getInputType(), field, true, FoldPlan.Pick.record(first)));
    }

    // An abstract method would have to be public, and the plan is not.
    private SingleOutputStreamOperator<T> builtIn(String name, FoldPlan<T, T> fold) {
        SingleOutputStreamOperator<T> results;
        if (this instanceof KeyedStream<T, ?> keyed) {
            results = keyed.rolling("Keyed " + name, fold);
        } else if (this instanceof WindowedStream<T, ?, ?> windowed) {
            results = windowed.windows.fold(fold, getInputType());
        } else {
            results = ((AllWindowedStream<T, ?>) this).windows.fold(fold, getInputType());
        }
        results.step.markRecordsFresh();
        return results;
    }
}
