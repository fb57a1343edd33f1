package dev.headrace.serializers;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headrace.memory.DataInputDeserializer;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.Types;
import dev.headrace.types.tuple.Tuple2;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.Serializable;
import java.lang.reflect.Field;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Fields that a class works out from its others: cached hashes, and transient ones. */
@SuppressWarnings({"serial", "EqualsHashCode", "AssignmentExpression"})
class DerivedFieldsTest {
    /** Stands for a part whose hash differs from one JVM to the next. */
    static int jvm;

    abstract static class Named {
        String name = "a";

        int compute() {
            return name.hashCode() + jvm;
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Named that && name.equals(that.name);
        }
    }

    static class ByZero extends Named {
        int hash;

        @Override
        public int hashCode() {
            int known = hash;
            return known != 0 ? known : (hash = compute());
        }
    }

    static class ByMinusOne extends Named {
        int hash = -1;

        @Override
        public int hashCode() {
            return hash == -1 ? (hash = compute()) : hash;
        }
    }

    static class ByNull extends Named {
        Integer hash;

        @Override
        public int hashCode() {
            return hash == null ? (hash = compute()) : hash;
        }
    }

    static class ByFlag extends Named {
        boolean stale = true;
        int code;

        @Override
        public int hashCode() {
            if (stale) {
                code = compute();
                stale = false;
            }
            return code;
        }
    }

    static final class ByMethod extends Named {
        final int hash = compute();

        @Override
        public int hashCode() {
            return hash;
        }
    }

    static final class ByConstructor extends Named {
        final int code;

        ByConstructor(String name) {
            this.name = name.trim();
            code = Objects.hash(this.name, jvm);
        }

        @Override
        public int hashCode() {
            return code;
        }
    }

    static final class ByTransient extends Named {
        final transient int hash;

        ByTransient(String name) {
            this.name = name.trim();
            hash = Objects.hash(this.name, jvm);
        }

        @Override
        public int hashCode() {
            return hash;
        }
    }

    static final class Numbered {
        private static int next = 1;
        int id;
        List<String> tags;

        int id() {
            if (id == 0) {
                id = next++;
            }
            return id;
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Numbered that && id() == that.id();
        }

        @Override
        public int hashCode() {
            return id();
        }
    }

    static Stream<Supplier<Object>> cachingClasses() {
        return Stream.of(
                ByZero::new,
                ByMinusOne::new,
                ByNull::new,
                ByFlag::new,
                ByMethod::new,
                () -> new ByConstructor(" a"),
                () -> new ByTransient(" a"));
    }

    @ParameterizedTest
    @MethodSource("cachingClasses")
    @SuppressWarnings("unchecked")
    void noCachedHashOutlivesItsJvm(Supplier<Object> values) throws IOException {
        Class<Object> type = (Class<Object>) values.get().getClass();
        for (TypeInformation<Object> element : List.of(TypeInformation.of(type), Types.GENERIC(type))) {
            BinaryCodec<Set<Object>> codec = BinaryCodec.of(Types.SET(element));
            byte[] stored = codec.toBytes(new HashSet<>(List.of(values.get())));
            jvm += 1_000;
            assertThat(codec.fromBytes(stored).contains(values.get())).isTrue();
        }
    }

    @Test
    void aFieldThatAGetterFillsIsNoCache() throws IOException {
        Numbered numbered = new Numbered();
        int id = numbered.id();
        assertThat(Bytes.back(numbered).id).isEqualTo(id);
    }

    static final class Price {
        final long cents;
        final transient String label;
        final transient String asTyped;

        Price(long euros) {
            cents = euros * 100;
            label = cents + " cents";
            asTyped = euros + " euros";
        }
    }

    static final class Host {
        final String name;
        final transient List<String> labels = new ArrayList<>();
        final transient Object lock = new Object();
        transient int uses = -1;

        Host(String url) {
            name = url.split("//", -1)[1];
            for (String label : name.split("\\.", -1)) {
                labels.add(label);
            }
        }
    }

    static final class Route {
        final List<String> stops;
        transient int count;

        Route(List<String> stops) {
            stops.add("end");
            this.stops = stops;
            recount();
        }

        private void recount() {
            count = stops.size();
        }
    }

    static final class Address {
        final String user;
        final String domain;
        final transient String whole;
        final transient String password;
        final transient char[] pin;

        Address(String text, String password, int pin) {
            user = text.substring(0, text.indexOf('@'));
            domain = text.substring(text.indexOf('@') + 1);
            whole = user + " at " + domain;
            this.password = password;
            this.pin = String.valueOf(pin).toCharArray();
        }
    }

    static final class Session {
        final String user;
        final transient String token;

        Session(String user) {
            this.user = requireNonNull(user);
            token = "secret-" + user;
        }
    }

    static final class Matcher {
        final String prefix;
        final transient Predicate<String> test;

        Matcher(String prefix) {
            this.prefix = prefix.startsWith("!") ? prefix + "!" : prefix.trim();
            test = this.prefix::equals;
        }
    }

    static class Title implements Serializable {
        String text = "a";
        transient String upper;

        private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
            in.defaultReadObject();
            upper = text.toUpperCase(Locale.ROOT);
        }
    }

    /** Read and copied, by a generated serializer if it has one, and by Kryo. */
    @SuppressWarnings("unchecked")
    private static <T> List<T> rebuilt(T value) throws IOException {
        Class<T> type = (Class<T>) value.getClass();
        return List.of(
                Bytes.back(value),
                TypeInformation.of(type).createSerializer().copy(value),
                Bytes.back(Types.GENERIC(type), value));
    }

    @Test
    void whatAConstructorDerivedComesBackAsItWas() throws IOException {
        for (Object value : List.of(new Price(2), new Route(new ArrayList<>(List.of("a"))), new Session("ann"))) {
            assertThat(rebuilt(value))
                    .allSatisfy(back -> assertThat(fieldsOf(back)).isEqualTo(fieldsOf(value)));
        }
        assertThat(rebuilt(new Title())).allMatch(title -> title.upper.equals("A"));
    }

    private static List<Object> fieldsOf(Object value) throws IllegalAccessException {
        List<Object> fields = new ArrayList<>();
        for (Field field : value.getClass().getDeclaredFields()) {
            fields.add(field.get(value));
        }
        return fields;
    }

    @Test
    void otherTransientFieldsStartAfresh() throws IOException {
        Host host = new Host("tcp://shop.example");
        host.uses = 5;
        assertThat(rebuilt(host)).allSatisfy(back -> {
            assertThat(back.labels).containsExactly("shop", "example");
            assertThat(back.lock).isNotNull().isNotSameAs(host.lock);
            assertThat(back.uses).isEqualTo(-1);
        });
    }

    @Test
    void whatMayBeSecretIsNotStored() throws IOException {
        Address address = new Address("ann@shop", "hunter2", 4711);
        assertThat(rebuilt(address))
                .allMatch(back -> back.whole.equals("ann at shop") && back.password == null && back.pin == null);
        assertThat(new String(BinaryCodec.of(Session.class).toBytes(new Session("ann")), StandardCharsets.ISO_8859_1))
                .doesNotContain("secret");
    }

    @Test
    void whatCannotBeStoredIsDerivedAgainOrRefused() throws IOException {
        assertThat(rebuilt(new Matcher(" a "))).allMatch(back -> back.test.test("a"));
        assertThatThrownBy(() -> Bytes.back(new Matcher("!"))).hasMessageContaining("changes prefix each time");
    }

    @Test
    void aCarriedFieldIsNoPartOfAKeyOrAnOrder() throws IOException {
        TypeInformation<Price> type = TypeInformation.of(Price.class);
        assertThat(type.createKeyEquivalence().hash(new Price(2))).isEqualTo(200);
        TypeInformation<Tuple2<Price, String>> pair = Types.TUPLE(type, Types.STRING);
        assertThat(pair.createComparator(true)
                        .compareSerialized(
                                new DataInputDeserializer(
                                        Bytes.of(pair.createSerializer(), Tuple2.of(new Price(2), "a"))),
                                new DataInputDeserializer(
                                        Bytes.of(pair.createSerializer(), Tuple2.of(new Price(2), "b")))))
                .isNegative();
    }
}
