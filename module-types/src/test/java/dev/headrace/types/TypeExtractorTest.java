package dev.headrace.types;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headrace.types.tuple.Tuple2;
import java.io.Serializable;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class TypeExtractorTest {
    interface Mapper<I, O> extends Serializable {
        O map(I input);
    }

    interface Emitter<I, O> extends Serializable {
        void emit(I input, Consumer<O> out);
    }

    record Box<T>(T content) {}

    record Growing<T>(Growing<List<T>> next) {}

    sealed interface Shape {}

    record Circle(double radius) implements Shape {}

    record Square(double side) implements Shape {}

    @SuppressWarnings({"serial", "unchecked"})
    static class Point extends Tuple2<Double, Integer> {}

    @SuppressWarnings("serial")
    static class Pairing<T> implements Mapper<T, Tuple2<T, Long>> {
        @Override
        public Tuple2<T, Long> map(T input) {
            return Tuple2.of(input, 1L);
        }
    }

    static Map<String, List<Long>> index(String word) {
        return Map.of(word, List.of());
    }

    static <T> Box<T> box(T content) {
        return new Box<>(content);
    }

    static void split(String line, Consumer<Tuple2<String, Integer>> out) {
        out.accept(Tuple2.of(line, 1));
    }

    private static <O> String outputOf(Mapper<String, O> function) {
        return TypeExtractor.getOutputType(function, Mapper.class, 1, Types.STRING)
                .toString();
    }

    @Test
    void aLambdaKeepsItsClassButLosesItsArguments() {
        assertThat(outputOf(word -> word.length() + 1)).isEqualTo("Integer");
        assertThat(outputOf(word -> Tuple2.of(word, 1))).isEqualTo("Tuple2<Object, Object>");
        assertThat(TypeInformation.of(Tuple2.class).isErased()).isTrue();
        assertThat(Types.TUPLE(Types.STRING).isErased()).isFalse();
    }

    @Test
    void methodReferencesAndClassesKeepTheirArguments() {
        Emitter<String, Tuple2<String, Integer>> emitter = TypeExtractorTest::split;

        assertThat(outputOf(TypeExtractorTest::index)).isEqualTo("Map<String, List<Long>>");
        assertThat(outputOf(TypeExtractorTest::box)).isEqualTo("Box<String>");
        assertThat(outputOf(new Pairing<>())).isEqualTo("Tuple2<String, Long>");
        assertThat(TypeExtractor.getOutputType(emitter, Emitter.class, 1, Types.STRING))
                .isEqualTo(Types.TUPLE(Types.STRING, Types.INT));
    }

    @Test
    void hintsEqualComposedTypes() {
        assertThat(new TypeHint<Map<String, Either<Long, Set<Integer>>>>() {}.getTypeInfo())
                .isEqualTo(Types.MAP(Types.STRING, Types.EITHER(Types.LONG, Types.SET(Types.INT))));
        assertThat(TypeInformation.of(Point.class))
                .isEqualTo(new TupleTypeInfo<>(Point.class, Types.DOUBLE, Types.INT));
    }

    @Test
    void theTypeOfSomeValuesCoversThemAll() {
        assertThat(TypeExtractor.getForObjects(List.of(new Circle(1), new Square(2)))
                        .getTypeClass())
                .isEqualTo(Shape.class);
        assertThat(TypeExtractor.getForObjects(List.of(Tuple2.of(null, 1), Tuple2.of("a", 2L))))
                .hasToString("Tuple2<String, Number>");
        assertThat(TypeExtractor.getForObjects(List.of(Row.of("a", null), Row.of("b", 1))))
                .isEqualTo(Types.ROW(Types.STRING, Types.INT));
        assertThat(TypeExtractor.getForObjects(List.of(Row.of("a"), Row.of("b", 1))))
                .isEqualTo(Types.GENERIC(Row.class));
    }

    @Test
    void aTypeThatGrowsWithEveryLevelEnds() {
        Set<TypeInformation<?>> seen = new HashSet<>();
        TypeInformation<?> type = TypeInformation.of(Growing.class);
        while (seen.size() < 100 && seen.add(type)) {
            type = ((CompositeType<?>) type).getTypeAt(0);
        }
        assertThat(seen).hasSizeLessThan(20);
    }

    @Test
    void rowsCompareAndPrintArraysByContent() {
        Row named = Row.withNames(RowKind.DELETE);
        named.setField("id", new int[] {1});

        assertThat(Row.of(1, new byte[] {2}))
                .isEqualTo(Row.of(1, new byte[] {2}))
                .hasSameHashCodeAs(Row.of(1, new byte[] {2}))
                .hasToString("+I[1, [2]]");
        assertThat(named).hasToString("-D{id=[1]}").isEqualTo(Row.copy(named));
        assertThatThrownBy(() -> named.getField(0)).hasMessageContaining("name");
    }
}
