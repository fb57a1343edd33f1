package dev.headrace.serializers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headrace.memory.DataInputDeserializer;
import dev.headrace.memory.DataInputView;
import dev.headrace.memory.DataOutputSerializer;
import dev.headrace.memory.LittleEndian;
import dev.headrace.memory.MalformedDataException;
import dev.headrace.types.Either;
import dev.headrace.types.InvalidTypesException;
import dev.headrace.types.PojoTypeInfo;
import dev.headrace.types.Row;
import dev.headrace.types.SerializerConfig;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.TypeSerializer;
import dev.headrace.types.Types;
import dev.headrace.types.tuple.Tuple2;
import dev.headrace.types.tuple.Tuple3;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class AwkwardValuesTest {
    enum Color {
        RED,
        GREEN
    }

    static class Parent {
        long id;
    }

    @SuppressWarnings("HidingField")
    static class Child extends Parent {
        long id;
    }

    record Holder(Parent parent) {}

    record Containers(Map<String, Integer> map, Collection<String> collection) {}

    static final class Range {
        final int high;
        final int low;

        Range(int from, int to) {
            if (from > to) {
                throw new IllegalArgumentException("backwards");
            }
            low = from;
            high = to;
        }
    }

    static final class Node {
        Node next;
    }

    static class Trap {
        static {
            System.setProperty("trap", "sprung");
        }
    }

    @Test
    void aHiddenFieldAndASubclassSurvive() throws IOException {
        Child child = new Child();
        child.id = 1;
        ((Parent) child).id = 2;

        Parent back = Bytes.back(new Holder(child)).parent();

        assertThat(back.id).isEqualTo(2);
        assertThat(((Child) back).id).isEqualTo(1);
    }

    @Test
    void constructorParametersFindTheirFields() throws IOException {
        assertThat(TypeInformation.of(Range.class)).isInstanceOf(PojoTypeInfo.class);
        assertThat(Bytes.back(new Range(1, 2))).usingRecursiveComparison().isEqualTo(new Range(1, 2));
    }

    @Test
    void mapsKeepTheirOrderAndComparator() throws IOException {
        Map<String, Integer> ignoringCase = new TreeMap<>(String.CASE_INSENSITIVE_ORDER.reversed());
        ignoringCase.putAll(Map.of("a", 1, "B", 2));
        Map<String, Integer> byAccess = new LinkedHashMap<>(4, 1, true);
        List.of("z", "a", "m").forEach(key -> byAccess.put(key, 0));

        Containers back = Bytes.back(new Containers(
                Collections.unmodifiableSortedMap(new TreeMap<>((TreeMap<String, Integer>) ignoringCase)),
                Set.of("x")));
        assertThat(back.map().get("A")).isEqualTo(1);
        assertThat(back.map().keySet()).containsExactly("B", "a");
        assertThat(back.collection()).isEqualTo(Set.of("x"));

        Map<String, Integer> accessed =
                Bytes.back(new Containers(byAccess, null)).map();
        assertThat(byAccess.keySet()).containsExactly("z", "a", "m");
        assertThat(accessed.get("z")).isZero();
        assertThat(accessed.keySet()).containsExactly("a", "m", "z");

        assertThatThrownBy(() ->
                        Bytes.back(new Containers(null, new PriorityQueue<>(Comparator.comparing(String::length)))))
                .hasMessageContaining("lambda");
    }

    @Test
    void awkwardValuesComeBackUnderAnErasedType() throws IOException {
        Row named = Row.withNames();
        named.setField("a", 1);
        for (Object value : List.of(
                List.of(1),
                Arrays.asList("a", null),
                new EnumMap<>(Color.class),
                EnumSet.noneOf(Color.class),
                EnumSet.of(Color.RED),
                Tuple2.of("a", null),
                new BigDecimal("0.00"),
                new BigDecimal("1E+1000000000"),
                "x".repeat(70_000),
                "\ud800",
                "\ud800\u6d41a".repeat(3000),
                "a\u2014b",
                named,
                Row.of(1, "a"),
                Either.Left(1),
                Optional.of(Color.GREEN),
                java.time.ZoneId.of("Europe/Oslo"))) {
            assertThat(Bytes.back(TypeInformation.of(Object.class), value)).isEqualTo(value);
        }
    }

    @Test
    void cyclesAndLongChainsNameTheDepthLimit() throws IOException {
        Node cycle = new Node();
        cycle.next = cycle;
        Node chain = null;
        for (int i = 0; i < 10_000; i++) {
            Node head = new Node();
            head.next = chain;
            chain = head;
        }
        TypeSerializer<Node> serializer = TypeInformation.of(Node.class).createSerializer();
        for (Node node : List.of(cycle, chain)) {
            assertThatThrownBy(() -> Bytes.of(serializer, node)).hasMessageContainingAll("Node", "depth limit of 1000");
            assertThatThrownBy(() -> serializer.copy(node)).hasMessageContainingAll("Node", "depth limit of 1000");
        }
        byte[] endless = new byte[1 << 20];
        Arrays.fill(endless, (byte) 1);
        for (int limit : new int[] {1000, Integer.MAX_VALUE}) {
            TypeSerializer<Node> limited =
                    new SerializerConfig().setMaxDepth(limit).serializerFor(TypeInformation.of(Node.class));
            assertThatThrownBy(() -> limited.deserialize(new DataInputDeserializer(endless)))
                    .isInstanceOf(MalformedDataException.class)
                    .hasMessageContaining("depth limit");
        }
    }

    @Test
    void hugeLengthsAndUnrelatedClassesAreRefused() throws IOException {
        assertThatThrownBy(() -> TypeInformation.of(long[].class)
                        .createSerializer()
                        .deserialize(new DataInputDeserializer(new byte[] {-1, -1, -1, 127})))
                .isInstanceOf(MalformedDataException.class);
        assertThatThrownBy(() -> Bytes.of(
                        new SerializerConfig().setMaxElements(1).serializerFor(Types.LIST(Types.INT)), List.of(1, 2)))
                .hasMessageContaining("limit of 1");

        DataOutputSerializer forged = new DataOutputSerializer(1);
        forged.write(new byte[] {2, 1, 0, 0, 0, 0, 0, 0, 0, 0});
        forged.writeString(Trap.class.getName());
        assertThatThrownBy(() -> TypeInformation.of(Parent.class)
                        .createSerializer()
                        .deserialize(new DataInputDeserializer(forged.getCopyOfBuffer())))
                .isInstanceOf(MalformedDataException.class)
                .hasMessageContaining("Trap");
        assertThat(System.getProperty("trap")).isNull();
    }

    @Test
    void shortAndLongArraysHaveOneFormat() throws IOException {
        for (int length : new int[] {64, 65}) {
            long[] whole = new Random(1).longs(length).toArray();
            double[] real = Arrays.stream(whole)
                    .mapToDouble(bits -> Double.longBitsToDouble(bits >>> 2))
                    .toArray();
            byte[] bytes = Bytes.of(TypeInformation.of(long[].class).createSerializer(), whole);

            assertThat(LittleEndian.getLong(bytes, bytes.length - Long.BYTES)).isEqualTo(whole[length - 1]);
            assertThat(Bytes.back(whole)).isEqualTo(whole);
            assertThat(Bytes.back(real)).isEqualTo(real);
        }
    }

    @Test
    void aRowThatDoesNotFitItsTypeIsRefused() {
        assertThatThrownBy(() -> Bytes.back(Types.ROW(Types.INT), Row.of(1, 2))).hasMessageContaining("2 fields");
        assertThatThrownBy(() -> Bytes.back(Types.ROW(Types.INT), Row.of(1L)))
                .isInstanceOf(InvalidTypesException.class)
                .hasMessageContaining("Row(f0: Integer)");
    }

    @Test
    void oneFieldIsReadAndComparedInPlace() throws IOException {
        TypeInformation<Tuple3<List<String>, Row, Long>> type =
                Types.TUPLE(Types.LIST(Types.STRING), Types.ROW(Types.STRING, Types.STRING), Types.LONG);
        DataInputView first = new DataInputDeserializer(
                Bytes.of(type.createSerializer(), Tuple3.of(List.of("z"), Row.of("z", "a"), 7L)));
        DataInputView second = new DataInputDeserializer(
                Bytes.of(type.createSerializer(), Tuple3.of(List.of(), Row.of("a", "b"), 7L)));

        assertThat(type.<String>createFieldReader("f1.f1").read(first)).isEqualTo("a");
        assertThat(type.<Long>createFieldReader("f2").read(first)).isEqualTo(7L);
        assertThat(type.createComparator(true, "f2", "f1.f1").compareSerialized(first, second))
                .isNegative();
    }
}
