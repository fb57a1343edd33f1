package dev.headrace.datastream;

import dev.headrace.datastream.functions.KeySelector;
import dev.headrace.datastream.functions.MapFunction;
import dev.headrace.types.FieldAccessor;
import dev.headrace.types.ResultTypeQueryable;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.Types;
import dev.headrace.types.tuple.Tuple;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Picks fields of a record into a tuple. */
final class Projection<T, R extends Tuple> implements MapFunction<T, R>, KeySelector<T, R>, ResultTypeQueryable<R> {
    private static final long serialVersionUID = 1L;

    private final TypeInformation<T> type;
    private final List<String> paths;
    private transient @Nullable List<FieldAccessor<T, Object>> fields;

    Projection(TypeInformation<T> type, String[] paths) {
        this.type = type;
        this.paths = List.of(paths);
    }

    private List<FieldAccessor<T, Object>> fields() {
        if (fields == null) {
            fields = paths.stream().map(type::<Object>createFieldAccessor).toList();
        }
        return fields;
    }

    @Override
    public TypeInformation<R> getProducedType() {
        return Types.TUPLE(fields().stream().map(FieldAccessor::fieldType).toArray(TypeInformation<?>[]::new));
    }

    @Override
    @SuppressWarnings("unchecked")
    public R map(T value) {
        Tuple tuple = Tuple.newInstance(paths.size());
        for (int i = 0; i < paths.size(); i++) {
            tuple.setField(fields().get(i).get(value), i);
        }
        return (R) tuple;
    }

    @Override
    public R getKey(T value) {
        return map(value);
    }
}
