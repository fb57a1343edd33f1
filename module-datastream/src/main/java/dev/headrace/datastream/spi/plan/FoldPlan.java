package dev.headrace.datastream.spi.plan;

import dev.headrace.datastream.functions.AggregateFunction;
import dev.headrace.datastream.functions.Mergeable;
import dev.headrace.datastream.functions.ReduceFunction;
import dev.headrace.datastream.windowing.TimestampedValue;
import dev.headrace.types.InvalidTypesException;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.Types;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How the records of a key or a window are aggregated, one by one. */
public sealed interface FoldPlan<IN, OUT> extends PlanPart {
    /** Whether merging partial results, in any order, gives what adding the records in order of arrival does. */
    default boolean isMergeable() {
        return false;
    }

    default boolean mayUseKeyedState() {
        return false;
    }

    /** By a reduce function. */
    record Reduce<T>(ReduceFunction<T> function, TypeInformation<T> type) implements FoldPlan<T, T> {
        @Override
        public List<@Nullable Object> parts() {
            return Arrays.asList(function, type);
        }

        @Override
        public boolean isMergeable() {
            return function instanceof Mergeable;
        }

        @Override
        public boolean mayUseKeyedState() {
            return OperatorPlan.mayUseKeyedState(function);
        }
    }

    /** By an aggregate function. */
    record Aggregate<IN, ACC, OUT>(AggregateFunction<IN, ACC, OUT> function, TypeInformation<ACC> accumulatorType)
            implements FoldPlan<IN, OUT> {
        @Override
        public List<@Nullable Object> parts() {
            return Arrays.asList(function, accumulatorType);
        }

        @Override
        public boolean isMergeable() {
            return function instanceof Mergeable;
        }

        @Override
        public boolean mayUseKeyedState() {
            return OperatorPlan.mayUseKeyedState(function);
        }
    }

    /** The sum of a field, in the first record. */
    record Sum<T>(TypeInformation<T> type, String field) implements FoldPlan<T, T> {
        @Override
        public List<@Nullable Object> parts() {
            return Arrays.asList(type, field);
        }

        public Sum {
            TypeInformation<?> fieldType = type.createFieldAccessor(field).fieldType();
            if (!List.of(Types.LONG, Types.INT, Types.DOUBLE, Types.FLOAT, Types.SHORT, Types.BYTE)
                    .contains(fieldType)) {
                throw new InvalidTypesException(
                        ("Cannot sum the field \"%s\" of %s: it is %s, not a primitive number or its box. "
                                        + "Use reduce, or, if erasure removed the type, state it with returns(...).")
                                .formatted(field, type, fieldType));
            }
        }

        /** Rounding makes a floating-point sum depend on the order of its terms. */
        @Override
        public boolean isMergeable() {
            TypeInformation<?> fieldType = type.createFieldAccessor(field).fieldType();
            return !fieldType.equals(Types.DOUBLE) && !fieldType.equals(Types.FLOAT);
        }
    }

    /** The least or the greatest value of a field. */
    record Extremum<T>(TypeInformation<T> type, String field, boolean greatest, Pick pick) implements FoldPlan<T, T> {
        @Override
        public List<@Nullable Object> parts() {
            return Arrays.asList(type, field, pick);
        }

        public Extremum {
            TypeInformation<?> fieldType = type.createFieldAccessor(field).fieldType();
            if (!Comparable.class.isAssignableFrom(fieldType.getTypeClass())) {
                throw new InvalidTypesException(
                        ("Cannot compare the field \"%s\" of %s: it is %s, which is not Comparable. "
                                        + "Use reduce, or, if erasure removed the type, state it with returns(...).")
                                .formatted(field, type, fieldType));
            }
        }

        @Override
        public boolean isMergeable() {
            return true;
        }
    }

    /** All records. If windows overlap, they share each. */
    record Records<T>(TypeInformation<T> type, boolean overlapping) implements FoldPlan<T, List<T>> {
        @Override
        public List<@Nullable Object> parts() {
            return Arrays.asList(type);
        }
    }

    /** All records with their timestamps, for an evictor. */
    record TimestampedRecords<T>(TypeInformation<T> type) implements FoldPlan<T, List<TimestampedValue<T>>> {
        @Override
        public List<@Nullable Object> parts() {
            return Arrays.asList(type);
        }
    }

    /** What the result of an {@link Extremum} is. */
    enum Pick {
        /** The first record, with the field replaced by the extreme value. */
        FIELD,
        /** Of the records with the extreme value, the one that came first. */
        FIRST_RECORD,
        LAST_RECORD;

        public static Pick record(boolean first) {
            return first ? FIRST_RECORD : LAST_RECORD;
        }
    }
}
