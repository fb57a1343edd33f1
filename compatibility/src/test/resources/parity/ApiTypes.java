// The everyday ways to state a type, and values of everyday types passing through exchanges and keys.
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.flink.api.common.functions.MapFunction;
import org.apache.flink.api.common.typeinfo.BasicTypeInfo;
import org.apache.flink.api.common.typeinfo.TypeHint;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.api.java.typeutils.ResultTypeQueryable;
import org.apache.flink.api.java.typeutils.RowTypeInfo;
import org.apache.flink.api.java.typeutils.TupleTypeInfo;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.types.Either;
import org.apache.flink.types.Row;
import org.apache.flink.util.CloseableIterator;
import org.apache.flink.util.Collector;

public class ApiTypes {
    public enum Level { LOW, HIGH }

    public static class Box<T> {
        private T content;
        public T getContent() { return content; }
        public void setContent(T content) { this.content = content; }
        @Override public String toString() { return "Box" + content; }
    }

    public static class Wrap<T> implements MapFunction<T, Tuple2<T, Integer>> {
        @Override public Tuple2<T, Integer> map(T value) { return new Tuple2<>(value, 1); }
    }

    public static class Queryable implements MapFunction<Long, Row>, ResultTypeQueryable<Row> {
        @Override public Row map(Long n) { return Row.of(n, "r" + n); }
        @Override public TypeInformation<Row> getProducedType() { return Types.ROW_NAMED(new String[] {"id", "name"}, Types.LONG, Types.STRING); }
    }

    public static void main(String[] args) throws Exception {
        StreamExecutionEnvironment env = StreamExecutionEnvironment.getExecutionEnvironment();
        env.setParallelism(2);
        DataStream<Long> numbers = env.fromSequence(1, 3).setParallelism(1);
        show("generic function", numbers.map(new Wrap<>()).setParallelism(1).keyBy(t -> t.f1).sum(0));
        show("queryable", numbers.map(new Queryable()).rebalance().map(row -> row.getField("name") + "/" + row.getArity()));
        show("hint", numbers.map(n -> { Box<Long> box = new Box<>(); box.setContent(n); return box; }).returns(new TypeHint<Box<Long>>() {}).rebalance());
        show("class", numbers.flatMap((Long n, Collector<String> out) -> out.collect("s" + n)).returns(String.class));
        show("map", numbers.map(n -> (Map<String, Long>) new HashMap<>(Map.of("k", n)), Types.MAP(Types.STRING, Types.LONG)).shuffle());
        show("list", numbers.map(n -> (List<Long>) new ArrayList<>(List.of(n, n))).returns(Types.LIST(Types.LONG)).rescale());
        show("either", numbers.map(n -> n == 2 ? Either.<String, Long>Left("two") : Either.<String, Long>Right(n)).returns(Types.EITHER(Types.STRING, Types.LONG)).rebalance());
        show("enum", numbers.map(n -> n > 1 ? Level.HIGH : Level.LOW).returns(Types.ENUM(Level.class)).rebalance());
        show("basic", numbers.map(n -> new java.math.BigDecimal(n).movePointLeft(2), BasicTypeInfo.BIG_DEC_TYPE_INFO).rebalance());
        show("tuple info", numbers.map(n -> Tuple2.of("t", n), new TupleTypeInfo<Tuple2<String, Long>>(BasicTypeInfo.STRING_TYPE_INFO, BasicTypeInfo.LONG_TYPE_INFO)).rebalance().map(t -> t.swap().copy().toString()));
        show("row info", numbers.map(n -> Row.of(n, null), new RowTypeInfo(Types.LONG, Types.STRING)).rebalance());
        show("instant", numbers.map(java.time.Instant::ofEpochSecond).returns(Types.INSTANT).keyBy(time -> time).map(Object::toString));
        show("sql", numbers.map(n -> java.sql.Date.valueOf("2020-01-0" + n)).returns(Types.SQL_DATE).rebalance());
        show("pojo", env.fromData(Types.POJO(Plain.class), new Plain()).rebalance().map(plain -> plain.size));
        run(env);
        TypeInformation<Tuple2<String, Long>> pair = TypeInformation.of(new TypeHint<Tuple2<String, Long>>() {});
        System.out.println(List.of(pair.isTupleType(), pair.getArity(), pair.isBasicType(), pair.isKeyType(), pair.equals(Types.TUPLE(Types.STRING, Types.LONG))));
    }

    public static class Plain {
        public int size = 4;
    }

    static final Map<String, CloseableIterator<?>> RESULTS = new TreeMap<>();

    static void show(String label, DataStream<?> stream) { RESULTS.put(label, stream.collectAsync()); }

    static void run(StreamExecutionEnvironment env) throws Exception {
        env.execute();
        RESULTS.forEach((label, results) -> {
            List<String> lines = new ArrayList<>();
            results.forEachRemaining(result -> lines.add(result instanceof int[] array ? Arrays.toString(array) : String.valueOf(result)));
            lines.sort(null);
            System.out.println(label + " " + lines);
        });
    }
}
