package dev.headrace.kafka.schema;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headrace.types.FormerName;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.apache.kafka.common.errors.SerializationException;
import org.junit.jupiter.api.Test;

class HeadraceSerdeTest {
    record Order(int id, String buyer, List<String> items, boolean gift) {}

    @FormerName("dev.headrace.kafka.schema.HeadraceSerdeTest$Order")
    record LaterOrder(@FormerName("buyer") String customer, long id, List<String> items, Double discount) {}

    @FormerName("dev.headrace.kafka.schema.HeadraceSerdeTest$Order")
    record NarrowedOrder(short id, String buyer, List<String> items, boolean gift) {}

    record Envelope(Object content) {}

    record Letter(String salutation) {}

    private static final Order ORDER = new Order(7, "Ada", List.of("ink", "paper"), true);
    private static final LaterOrder MIGRATED = new LaterOrder("Ada", 7, List.of("ink", "paper"), null);
    private static final HeadraceSerde<Order> SERDE = HeadraceSerde.of(Order.class);

    private static byte[] storedOrder() throws IOException {
        try (InputStream in = HeadraceSerdeTest.class.getResourceAsStream("/order-message-1.hex")) {
            return HexFormat.of().parseHex(new String(in.readAllBytes(), UTF_8).replaceAll("\\s", ""));
        }
    }

    @Property(seed = "1", tries = 100)
    void valuesComeBack(@ForAll int id, @ForAll String buyer, @ForAll List<String> items) {
        Order order = new Order(id, buyer, items, id < 0);
        assertThat(SERDE.deserializer().deserialize("t", SERDE.serializer().serialize("t", order)))
                .isEqualTo(order);
    }

    @Test
    void nullIsATombstone() throws IOException {
        assertThat(SERDE.serialize(null)).isNull();
        assertThat(SERDE.deserialize(null)).isNull();
    }

    @Test
    void formatOneIsWrittenAndRead() throws IOException {
        assertThat(SERDE.serialize(ORDER)).isEqualTo(storedOrder());
        assertThat(SERDE.deserialize(storedOrder())).isEqualTo(ORDER);
    }

    @Test
    void aChangedClassReadsOldAndNewMessagesInTurn() throws IOException {
        HeadraceSerde<LaterOrder> later = HeadraceSerde.of(LaterOrder.class);
        LaterOrder recent = new LaterOrder("Bo", 1L << 40, List.of(), 0.5);
        for (int round = 0; round < 2; round++) {
            assertThat(later.deserialize(storedOrder())).isEqualTo(MIGRATED);
            assertThat(later.deserialize(later.serialize(recent))).isEqualTo(recent);
        }
    }

    @Test
    void aChangeThatWouldLoseDataNamesTheField() {
        assertThatThrownBy(() ->
                        HeadraceSerde.of(NarrowedOrder.class).deserializer().deserialize("orders", storedOrder()))
                .isInstanceOf(SerializationException.class)
                .hasMessageContainingAll("topic orders", "id");
    }

    @Test
    void aMessageCarriesTheSchemaOfAClassThatWasFirstMetInIt() {
        HeadraceSerde<Envelope> envelopes = HeadraceSerde.of(Envelope.class);
        assertThat(new String(envelopes.serialize(new Envelope("text")), UTF_8)).doesNotContain("salutation");
        assertThat(new String(envelopes.serialize(new Envelope(new Letter("Hi"))), UTF_8))
                .contains("salutation");
    }

    @Test
    void messagesWithoutSchemaAreShortAndMigrateWithAKeptOne() throws IOException {
        byte[] message = SERDE.withoutSchema().serialize(ORDER);
        assertThat(message.length).isEqualTo(storedOrder().length - SERDE.schema().length);
        assertThat(HeadraceSerde.of(LaterOrder.class)
                        .withoutSchema(SERDE.schema())
                        .deserialize(message))
                .isEqualTo(MIGRATED);
    }

    @Property(seed = "1", tries = 500)
    void damageIsAlwaysNoticed(
            @ForAll @IntRange(max = 9999) int place, @ForAll @IntRange(min = 1, max = 255) int flipped) {
        byte[] message = SERDE.serialize(ORDER);
        byte[] cut = Arrays.copyOf(message, place % message.length);
        message[place % message.length] ^= (byte) flipped;
        assertThatThrownBy(() -> SERDE.deserialize(message)).isInstanceOf(IOException.class);
        assertThatThrownBy(() -> SERDE.deserialize(cut)).isInstanceOf(IOException.class);
    }

    @Test
    void otherFormatsAreNamed() {
        assertThatThrownBy(() -> SERDE.deserialize("{\"id\": 7}".getBytes(UTF_8)))
                .hasMessageContaining("not written by a HeadraceSerde");
        byte[] future = SERDE.serialize(ORDER);
        future[2] = 2;
        assertThatThrownBy(() -> SERDE.deserialize(future)).hasMessageContaining("upgrade Headrace");
    }

    static class Good {}

    static class Better extends Good {
        Letter letter = new Letter("Hi");
    }

    /** Counts its instances. */
    @SuppressWarnings("serial")
    static class Trap implements Serializable {
        static int made;

        Trap() {
            made++;
        }

        private Object readResolve() {
            made++;
            return this;
        }
    }

    @SuppressWarnings({"serial", "rawtypes"})
    static class Shelf extends ArrayList {}

    /** No constructor takes its fields, so it is left to Kryo. */
    static class Crate {
        final Object anything;
        final List<Good> goods;

        @SuppressWarnings("unchecked")
        Crate(Object anything, Object good, boolean unused) {
            this.anything = anything;
            goods = new ArrayList<>((List<Good>) (List<?>) List.of(good));
        }
    }

    @Test
    @SuppressWarnings("unchecked")
    void theWriterCannotChooseAClass() {
        HeadraceSerde<Crate> crates = HeadraceSerde.of(Crate.class);
        Shelf shelf = new Shelf();
        shelf.add(new Trap());
        List<byte[]> messages = Stream.of(
                        new Crate(new Trap(), new Good(), true),
                        new Crate("", new Trap(), true),
                        new Crate(new TreeMap<>(Map.of("a", new Trap())), new Good(), true),
                        new Crate(new Trap[] {new Trap()}, new Good(), true),
                        new Crate(shelf, new Good(), true))
                .map(crates::serialize)
                .toList();
        byte[] envelope = HeadraceSerde.of(Envelope.class).serialize(new Envelope(new Trap()));
        byte[] bare = HeadraceSerde.of(Trap.class).serialize(new Trap());
        Trap.made = 0;

        for (byte[] message : messages) {
            assertThatThrownBy(() -> crates.allowing(Shelf.class).deserialize(message))
                    .isInstanceOf(IOException.class)
                    .hasMessageContainingAll("Trap", "does not declare");
        }
        assertThatThrownBy(() -> HeadraceSerde.of(Envelope.class).deserialize(envelope))
                .hasMessageContaining("HeadraceSerde.allowing");
        // Here it is the message's schema that names the class.
        assertThatThrownBy(() -> HeadraceSerde.of(Object.class).deserialize(bare))
                .hasMessageContaining("does not declare");
        assertThat(Trap.made).isZero();
    }

    @Test
    void declaredClassesTheirSubclassesAndValuesAreRead() throws IOException {
        HeadraceSerde<Crate> crates = HeadraceSerde.of(Crate.class);
        Map<String, Object> values = new TreeMap<>(Map.of("a", List.of(Instant.EPOCH, 1L), "b", Optional.of("c")));
        Crate back = crates.deserialize(crates.serialize(new Crate(values, new Better(), true)));
        assertThat(back.anything).isEqualTo(values);
        assertThat(((Better) back.goods.get(0)).letter).isEqualTo(new Letter("Hi"));

        HeadraceSerde<Envelope> envelopes =
                HeadraceSerde.of(Envelope.class).allowing(Letter.class).withoutSchema();
        assertThat(envelopes.deserialize(envelopes.serialize(new Envelope(new Letter("Hi")))))
                .isEqualTo(new Envelope(new Letter("Hi")));
    }
}
