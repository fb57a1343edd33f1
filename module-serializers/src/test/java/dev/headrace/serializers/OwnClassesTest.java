package dev.headrace.serializers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headrace.memory.DataInputDeserializer;
import dev.headrace.memory.MalformedDataException;
import dev.headrace.types.KeyEquivalence;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.Types;
import dev.headrace.types.tuple.Tuple2;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.text.SimpleDateFormat;
import java.time.LocalDate;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.zip.CRC32C;
import org.junit.jupiter.api.Test;

/** Classes with logic of their own in a constructor, a container or a hash. */
@SuppressWarnings("serial")
class OwnClassesTest {
    record Scaled(long cents) {
        Scaled {
            cents *= 100;
        }
    }

    record Prefixed(double weight, String name) {
        Prefixed(double weight, String name) {
            this.weight = weight;
            this.name = weight > 0 ? "+" + name : name;
        }
    }

    record Normalized(String name, List<String> tags) {
        Normalized {
            name = name.trim();
            tags = List.copyOf(tags);
        }
    }

    static final class Host {
        final String name;

        Host(String url) {
            name = url.split("//", -1)[1];
        }
    }

    static final class Route {
        final List<String> stops;

        Route(List<String> stops) {
            stops.add("end");
            this.stops = stops;
        }
    }

    record Item(LocalDate day) {}

    static class Items extends ArrayList<Item> {}

    static class Counts extends ConcurrentHashMap<String, List<LocalDate>> {}

    static class IgnoringCase extends AbstractMap<String, Integer> {
        private final Map<String, Integer> entries = new HashMap<>();

        @Override
        public Integer put(String key, Integer value) {
            return entries.put(key.toLowerCase(Locale.ROOT), value);
        }

        @Override
        public Integer get(Object key) {
            return entries.get(((String) key).toLowerCase(Locale.ROOT));
        }

        @Override
        public Set<Entry<String, Integer>> entrySet() {
            return entries.entrySet();
        }
    }

    static class Tally {
        transient int count;
    }

    static class StoredTally extends Tally implements Serializable {
        private void writeObject(ObjectOutputStream out) throws IOException {
            out.writeInt(count);
        }

        private void readObject(ObjectInputStream in) throws IOException {
            count = in.readInt();
        }
    }

    static class Good implements Serializable {}

    static class Trap implements Serializable {
        static {
            System.setProperty("own.trap", "sprung");
        }
    }

    static class Goods extends ArrayList<Good> {}

    static class Crate {
        final Good good;

        Crate(boolean filled) {
            good = filled ? new Good() : null;
        }
    }

    static class Entity {
        long id = 7;

        @Override
        public boolean equals(Object other) {
            return other instanceof Entity that && id == that.id;
        }

        @Override
        public int hashCode() {
            return Objects.hash(getClass(), id);
        }
    }

    @SuppressWarnings("SuperCallToObjectMethod")
    static class ByIdentity {
        long id;

        @Override
        public boolean equals(Object other) {
            return other instanceof ByIdentity that && id == that.id;
        }

        @Override
        public int hashCode() {
            return 31 * super.hashCode() + Long.hashCode(id);
        }
    }

    @SuppressWarnings("unchecked")
    public static class ByFirst extends Tuple2<String, Long> {
        @Override
        public boolean equals(Object other) {
            return other instanceof ByFirst that && f0.equals(that.f0);
        }

        @Override
        public int hashCode() {
            return f0.hashCode();
        }
    }

    @Test
    void aRecordThatChangesItsComponentsEachTimeIsRefused() throws IOException {
        assertThatThrownBy(() -> Bytes.back(new Scaled(1))).hasMessageContainingAll("Scaled changes cents", "factory");
        assertThatThrownBy(() -> Bytes.back(new Prefixed(1, "a"))).hasMessageContaining("changes name");
        assertThat(Bytes.back(new Normalized(" a ", List.of("b")))).isEqualTo(new Normalized("a", List.of("b")));
    }

    @Test
    void theLogicOfAClassesConstructorRunsOnce() throws IOException {
        Route route = new Route(new ArrayList<>());

        assertThat(Bytes.back(new Host("tcp://shop")).name).isEqualTo("shop");
        assertThat(Bytes.back(route).stops).containsExactly("end");
        assertThat(TypeInformation.of(Route.class).createSerializer().copy(route).stops)
                .containsExactly("end");
    }

    @Test
    @SuppressWarnings("DoubleBraceInitialization")
    void containersOfOnesOwnKeepTheirClassAndLookUps() throws IOException {
        Items items = new Items();
        items.add(new Item(LocalDate.EPOCH));
        Counts counts = new Counts();
        counts.put("a", List.of(LocalDate.EPOCH));
        Map<String, Integer> ignoringCase = new IgnoringCase();
        ignoringCase.put("a", 1);
        Map<String, Integer> braced = new HashMap<>() {
            {
                put("a", 1);
            }
        };

        assertThat(Bytes.back(items)).isEqualTo(items);
        assertThat(Bytes.back(counts)).isEqualTo(counts);
        assertThat(Bytes.back(Types.LIST(TypeInformation.of(Item.class)), items))
                .isInstanceOf(Items.class)
                .isEqualTo(items);
        assertThat(Bytes.back(Types.MAP(Types.STRING, Types.INT), ignoringCase).get("A"))
                .isEqualTo(1);
        assertThat(Bytes.back(TypeInformation.of(Object.class), braced)).isEqualTo(braced);
    }

    @Test
    void stateThatOnlyJavaSerializationReachesSurvives() throws IOException {
        StoredTally tally = new StoredTally();
        tally.count = 3;
        Properties defaults = new Properties();
        defaults.setProperty("a", "b");
        SimpleDateFormat format = new SimpleDateFormat("yyyy", Locale.ROOT);

        assertThat(Bytes.back(tally).count).isEqualTo(3);
        assertThat(Bytes.back(new Properties(defaults)).getProperty("a")).isEqualTo("b");
        assertThat(Bytes.back(format)).isEqualTo(format);
        assertThat(Bytes.back(new ArrayBlockingQueue<>(9, false, List.of(1))).remainingCapacity())
                .isEqualTo(8);
        assertThat(Bytes.back(new IllegalStateException("a", new IOException("b"))))
                .hasRootCauseMessage("b");
    }

    @Test
    void closedClassesOfTheJdkComeBack() throws IOException {
        TypeInformation<Object> anything = TypeInformation.of(Object.class);
        for (Object value : List.of(
                ByteBuffer.wrap(new byte[] {1, 2, 3}, 1, 1),
                Path.of("a", "b"),
                Map.entry("a", new Item(LocalDate.EPOCH)),
                InetSocketAddress.createUnresolved("localhost", 1),
                new InetSocketAddress(InetAddress.getLoopbackAddress(), 1),
                new AtomicReference<>(int.class),
                IntStream.of(1, 2).summaryStatistics(),
                new LongSummaryStatistics(),
                DoubleStream.of(1, 2.5).summaryStatistics(),
                DoubleStream.of(Double.POSITIVE_INFINITY, 1, Double.NEGATIVE_INFINITY)
                        .summaryStatistics())) {
            assertThat(Bytes.back(anything, value)).hasToString(value.toString());
        }
    }

    @Test
    void theFallbackReadsNoClassThatItsTypeDoesNotAllow() throws IOException {
        Goods goods = new Goods();
        goods.add(new Good());

        assertTrapIsRefused(Goods.class, goods);
        assertTrapIsRefused(Crate.class, new Crate(true));
        assertThat(System.getProperty("own.trap")).isNull();
    }

    private static <T> void assertTrapIsRefused(Class<T> type, T value) throws IOException {
        byte[] honest = Bytes.of(TypeInformation.of(type).createSerializer(), value);
        // Kryo marks the last character of a short name with the high bit.
        byte[] forged = new String(honest, StandardCharsets.ISO_8859_1)
                .replaceAll("\\$Good(?!s)", "\\$Trap")
                .replace("$Goo\u00e4", "$Tra\u00f0")
                .getBytes(StandardCharsets.ISO_8859_1);
        int checksumAt = forged[0] < 0 ? 2 : 1;
        CRC32C crc = new CRC32C();
        crc.update(forged, checksumAt + 4, forged.length - checksumAt - 4);
        ByteBuffer.wrap(forged).putInt(checksumAt, (int) crc.getValue());

        assertThatThrownBy(() ->
                        TypeInformation.of(type).createSerializer().deserialize(new DataInputDeserializer(forged)))
                .isInstanceOf(MalformedDataException.class)
                .hasMessageContaining("$Trap");
    }

    @Test
    void aCopyKeepsAComparatorThatIsALambda() {
        Map<String, Integer> byLength = new TreeMap<>(Comparator.comparing(String::length));
        byLength.put("a", 1);

        assertThat(Types.MAP(Types.STRING, Types.INT)
                        .createSerializer()
                        .copy(byLength)
                        .get("b"))
                .isEqualTo(1);
    }

    @Test
    void aHashOfAClassOrOfTheInstanceIsNotTrusted() {
        KeyEquivalence<Entity> keys = TypeInformation.of(Entity.class).createKeyEquivalence();

        assertThat(keys.hash(new Entity())).isEqualTo(keys.hash(new Entity())).isNotEqualTo(new Entity().hashCode());
        KeyEquivalence<ByIdentity> byEquals =
                TypeInformation.of(ByIdentity.class).createKeyEquivalence();
        assertThat(byEquals.hash(new ByIdentity())).isEqualTo(byEquals.hash(new ByIdentity()));
    }

    @Test
    void subclassesOfTuplesAndContainersAreKeysByTheirEquals() {
        ByFirst first = new ByFirst();
        first.setFields("a", 1L);
        ByFirst second = new ByFirst();
        second.setFields("a", 2L);
        KeyEquivalence<ByFirst> keys = TypeInformation.of(ByFirst.class).createKeyEquivalence();

        assertThat(keys.equivalent(first, second)).isTrue();
        assertThat(keys.hash(first)).isEqualTo(keys.hash(second));
        assertThat(TypeInformation.of(Items.class).createKeyEquivalence().equivalent(new Items(), new Items()))
                .isTrue();
    }

    @Test
    void nestedFieldsAreCounted() {
        assertThat(Types.TUPLE(Types.INT, TypeInformation.of(Normalized.class)).getTotalFields())
                .isEqualTo(3);
    }
}
