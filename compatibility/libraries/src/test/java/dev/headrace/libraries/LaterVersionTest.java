package dev.headrace.libraries;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.protobuf.Message;
import dev.headrace.libraries.avro.Flight;
import dev.headrace.libraries.proto.Address;
import dev.headrace.libraries.proto.Meter;
import dev.headrace.libraries.proto.Order;
import dev.headrace.serializers.BinaryCodec;
import java.io.IOException;
import java.math.BigDecimal;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.compiler.specific.SpecificCompiler;
import org.apache.avro.generic.GenericRecord;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What today's generated classes stored, and what release 1 stored of them, is read by those of {@code src/test/later}. */
@Tag("slow")
class LaterVersionTest {
    private static URLClassLoader later;

    @TempDir
    static Path folder;

    @BeforeAll
    static void generate() throws IOException {
        Path sources = Path.of("target", "later-sources");
        Path schema = Path.of("src", "test", "later", "avro", "flight.avsc");
        SpecificCompiler compiler = new SpecificCompiler(new Schema.Parser().parse(schema.toFile()));
        compiler.setEnableDecimalLogicalType(true);
        compiler.compileToDestination(null, sources.toFile());
        Path classes = Compiled.from(sources, folder.resolve("classes"), "-cp", NewJvm.CLASS_PATH);
        later = new URLClassLoader(new URL[] {classes.toUri().toURL()}, LaterVersionTest.class.getClassLoader()) {
            @Override
            protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
                if (findResource(name.replace('.', '/') + ".class") == null) {
                    return super.loadClass(name, resolve);
                }
                return findLoadedClass(name) != null ? findLoadedClass(name) : findClass(name);
            }
        };
        StoredSamplesTest.unpack("values/", folder);
    }

    @AfterAll
    static void close() throws IOException {
        later.close();
    }

    private static BinaryCodec<?> laterCodec(Class<?> type) throws ClassNotFoundException {
        return BinaryCodec.of(later.loadClass(type.getName()));
    }

    private static <T> Object upgraded(Class<T> type, T value) throws Exception {
        BinaryCodec<T> today = BinaryCodec.of(type);
        byte[] bytes = today.toBytes(value);
        return laterCodec(type).accept(today.snapshot()).fromBytes(bytes);
    }

    private static Object upgradedFromRelease(Sample sample) throws Exception {
        List<String> lines = Files.readAllLines(folder.resolve("values/" + sample));
        return laterCodec(sample.type.getTypeClass())
                .accept(HexFormat.of().parseHex(lines.get(sample.count)))
                .fromBytes(HexFormat.of().parseHex(lines.get(2)));
    }

    @Test
    void aMessageGainsAnOptionalFieldAboveAnOldOne() throws Exception {
        for (Object read : List.of(upgraded(Order.class, Sample.order(2)), upgradedFromRelease(Sample.PROTO3))) {
            Message order = (Message) read;
            assertThat(order.hasField(order.getDescriptorForType().findFieldByName("coupon")))
                    .isFalse();
            assertThat(order.toByteString()).isEqualTo(Sample.order(2).toByteString());
        }
    }

    @Test
    void aRemovedFieldIsKeptAsUnknown() throws Exception {
        Message address = (Message) upgraded(
                Address.class, Address.newBuilder().setStreet("s").setCity("c").build());
        assertThat(address).hasToString("city: \"c\"\n1: \"s\"\n");
        assertThatThrownBy(() -> upgradedFromRelease(Sample.PROTO3_OPTIONALS))
                .hasMessageContainingAll("street_ is gone", "Restore it once");
    }

    @Test
    void aNumberThatChangesItsTypeIsRefused() {
        assertThatThrownBy(() ->
                        upgraded(Meter.class, Meter.newBuilder().setValue(1).build()))
                .hasMessageContaining("shop.Meter.value has the number 1, which was stored as INT64 and is now STRING");
    }

    @Test
    void aGeneratedAvroRecordFollowsAvrosRules() throws Exception {
        GenericRecord flight = (GenericRecord) upgraded(Flight.class, Sample.flight(2));
        assertThat(flight.getClass().getClassLoader()).isSameAs(later);
        assertThat(Stream.of("airline", "number", "places", "departure", "fare", "crew")
                        .map(flight::get))
                .containsExactly(
                        "none", "f2", 2L, Instant.ofEpochMilli(2), new BigDecimal("9.50"), Map.of("pilot", 1L));
        assertThat(flight.get("cabin")).hasToString("FIRST");
        assertThat(flight.get("stops")).hasToString("[{\"code\": \"a2\", \"gates\": 2, \"open\": true}]");
    }

    @Test
    void soDoesOneThatTheReleaseStored() throws Exception {
        assertThat(upgradedFromRelease(Sample.AVRO_FLAT))
                .hasToString("{\"code\": \"a2\", \"gates\": 2, \"open\": true}");
        // Its aliases say nothing of the Java fields that were stored.
        assertThatThrownBy(() -> upgradedFromRelease(Sample.AVRO)).hasMessageContaining("looks like a rename");
    }
}
