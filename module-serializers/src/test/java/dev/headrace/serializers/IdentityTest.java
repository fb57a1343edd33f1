package dev.headrace.serializers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headrace.memory.DataInputDeserializer;
import dev.headrace.types.KeyEquivalence;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.Types;
import dev.headrace.types.tuple.Tuple2;
import java.io.IOException;
import java.io.Serializable;
import java.lang.reflect.Constructor;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Singletons, constants, and classes that choose their own instances. */
@SuppressWarnings("serial")
class IdentityTest {
    static final class Plain {
        static final Plain INSTANCE = new Plain();
        int uses;

        private Plain() {}
    }

    static final class Held {
        private Held() {}

        static Held get() {
            return Holder.ONE;
        }

        private static final class Holder {
            static final Held ONE = new Held();
        }
    }

    static final class MadeOnDemand {
        private static MadeOnDemand instance;

        private MadeOnDemand() {}

        static synchronized MadeOnDemand get() {
            if (instance == null) {
                instance = new MadeOnDemand();
            }
            return instance;
        }
    }

    static final class Marker {
        static final Marker START = new Marker();
        static final Marker END = new Marker();

        private Marker() {}
    }

    static final class Operation {
        static final Operation NEGATE = new Operation(number -> -number);
        final UnaryOperator<Integer> function;

        private Operation(UnaryOperator<Integer> function) {
            this.function = function;
        }
    }

    interface Rule {
        Rule ANY = new Rule() {};
    }

    static final class Filter {
        static final Filter NONE = new Filter("");
        final String text;

        private Filter(String text) {
            this.text = text;
        }

        static Filter of(String text) {
            return new Filter(text);
        }
    }

    static final class Tally {
        static final Tally FIRST = new Tally();
        int count;

        private Tally() {}

        static Tally create() {
            return new Tally();
        }
    }

    record Unit(String name) implements Serializable {
        static final Unit METRE = new Unit("m");

        private Object readResolve() {
            return name.equals("m") ? METRE : this;
        }
    }

    abstract static class Interned implements Serializable {
        static final Map<String, Object> ALL = new ConcurrentHashMap<>();
        String name;

        protected Object readResolve() {
            return ALL.computeIfAbsent(name, any -> this);
        }
    }

    static class Tag extends Interned {
        static Object of(String name) {
            Tag tag = new Tag();
            tag.name = name;
            return tag.readResolve();
        }
    }

    static class Guarded implements Serializable {
        final Object lock = new Object();
        int count;

        private Object writeReplace() {
            return new Form(count);
        }

        public record Form(int count) implements Serializable {
            private Object readResolve() {
                Guarded guarded = new Guarded();
                guarded.count = count;
                return guarded;
            }
        }
    }

    static class Printed implements Serializable {
        int count = 3;

        private Object writeReplace() {
            return "three";
        }
    }

    record Holding(Marker marker, long after, Object anything) {}

    static class Graph {
        final List<Object> parts;

        Graph(Object first, Object second) {
            parts = new ArrayList<>(List.of(first, second));
        }
    }

    static Stream<Object> instances() {
        return Stream.of(
                Plain.INSTANCE,
                Held.get(),
                MadeOnDemand.get(),
                Marker.START,
                Marker.END,
                Operation.NEGATE,
                Rule.ANY,
                Filter.NONE,
                Unit.METRE,
                Tag.of("a"));
    }

    @ParameterizedTest
    @MethodSource("instances")
    void theSameInstanceComesBackEverywhere(Object instance) throws IOException {
        TypeInformation<Object> anything = TypeInformation.of(Object.class);
        assertThat(Bytes.back(instance)).isSameAs(instance);
        assertThat(anything.createSerializer().copy(instance)).isSameAs(instance);
        assertThat(Bytes.back(new Holding(Marker.END, 7, instance))).isEqualTo(new Holding(Marker.END, 7, instance));
        assertThat(Bytes.back(new Graph(instance, instance)).parts).allMatch(part -> part == instance);
    }

    @Test
    void otherInstancesOfAClassWithAConstantStayOthers() throws IOException {
        assertThat(Bytes.back(Filter.of(""))).isNotSameAs(Filter.NONE);
        assertThat(Bytes.back(Filter.of("a")).text).isEqualTo("a");
        assertThat(Bytes.back(new Unit("kg"))).isEqualTo(new Unit("kg"));
        // A mutable class that anyone can make more of has no constants.
        assertThat(TypeInformation.of(Tally.class).createSerializer().copy(Tally.FIRST))
                .isNotSameAs(Tally.FIRST);
        assertThat(Bytes.back(Tally.create()).count).isZero();
    }

    /** Only a library that binds JSON makes others. */
    static final class Limit {
        static final Limit DEFAULT = new Limit(1);
        final int size;

        private Limit(int size) {
            this.size = size;
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Limit that && size == that.size;
        }

        @Override
        public int hashCode() {
            return size;
        }
    }

    @Test
    void anInstanceMadeByReflectionKeepsItsFieldsAndAnEqualOneHasTheConstantsBytes() throws Exception {
        Constructor<Limit> constructor = Limit.class.getDeclaredConstructor(int.class);
        BinaryCodec<Limit> codec = BinaryCodec.of(Limit.class);
        assertThat(Bytes.back(constructor.newInstance(2)).size).isEqualTo(2);
        assertThat(codec.toBytes(constructor.newInstance(1))).isEqualTo(codec.toBytes(Limit.DEFAULT));
    }

    @Test
    void constantsAreKeysByTheirNames() {
        KeyEquivalence<Marker> keys = TypeInformation.of(Marker.class).createKeyEquivalence();
        assertThat(keys.equivalent(Marker.START, Marker.END)).isFalse();
        assertThat(keys.hash(Marker.END)).isEqualTo("END".hashCode());
        assertThat(TypeInformation.of(Operation.class).createKeyEquivalence().hash(Operation.NEGATE))
                .isEqualTo("NEGATE".hashCode());
    }

    @Test
    void aClassWithAStandInIsWrittenAsThat() throws IOException {
        Guarded guarded = new Guarded();
        guarded.count = 4;
        for (Object back : List.of(
                Bytes.back(guarded),
                TypeInformation.of(Guarded.class).createSerializer().copy(guarded),
                Bytes.back(new Graph(1, guarded)).parts.get(1))) {
            assertThat(((Guarded) back).count).isEqualTo(4);
            assertThat(((Guarded) back).lock).isNotNull().isNotSameAs(guarded.lock);
        }
        // This one's stand-in would not lead back to it.
        assertThat(Bytes.back(new Printed()).count).isEqualTo(3);
    }

    @Test
    void fieldsAreFoundBehindAConstant() throws IOException {
        TypeInformation<Tuple2<Marker, String>> type = Types.TUPLE(TypeInformation.of(Marker.class), Types.STRING);
        byte[] bytes = Bytes.of(type.createSerializer(), Tuple2.of(Marker.END, "a"));
        assertThat(type.<String>createFieldReader("f1").read(new DataInputDeserializer(bytes)))
                .isEqualTo("a");
    }

    @Test
    @org.junit.jupiter.api.Tag("slow")
    void aConstantIsRenamedLikeAnEnums(@TempDir Path folder) throws Exception {
        String kind = "static final class K { %s static final K %s = new K(), Z = new K(); private K() {} }";
        Object before = Sources.value(Sources.compile(folder, kind.formatted("", "A"), "K.A"));
        byte[] bytes = Sources.codecOf(before).toBytes(before);
        Object renamed = Sources.value(Sources.compile(folder, kind.formatted("@FormerName(\"A\")", "B"), "K.B"));
        Object removed = Sources.value(Sources.compile(folder, kind.formatted("", "B"), "K.B"));

        assertThat(Sources.codecOf(renamed).fromBytes(bytes)).isSameAs(renamed);
        assertThatThrownBy(() -> Sources.codecOf(removed).fromBytes(bytes)).hasMessageContaining("the constant A");
    }
}
