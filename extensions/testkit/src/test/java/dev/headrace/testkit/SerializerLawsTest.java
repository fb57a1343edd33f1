package dev.headrace.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headrace.memory.DataInputView;
import dev.headrace.memory.DataOutputView;
import dev.headrace.memory.MalformedDataException;
import dev.headrace.serializers.BinaryCodec;
import dev.headrace.types.TypeComparator;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.TypeSerializer;
import dev.headrace.types.Types;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class SerializerLawsTest {
    record Price(long cents, String currency) {}

    @SuppressWarnings("serial")
    static class Lossy extends TypeSerializer<Price> {
        @Override
        public void serialize(Price price, DataOutputView target) throws IOException {
            target.writeInt((int) price.cents());
            target.writeString(price.currency());
        }

        @Override
        public Price deserialize(DataInputView source) throws IOException {
            return new Price(source.readInt(), source.readString());
        }

        @Override
        public Price copy(Price price) {
            return new Price(price.cents(), price.currency());
        }
    }

    @SuppressWarnings("serial")
    static class ByCents extends TypeComparator<Price> {
        @Override
        public int compare(Price first, Price second) {
            return Long.compare(first.cents(), second.cents());
        }

        @Override
        public int compareSerialized(DataInputView first, DataInputView second) throws IOException {
            return Integer.compareUnsigned(first.readInt(), second.readInt());
        }
    }

    @Test
    void everyLeafTypeKeepsTheLaws() {
        RandomTypes.LEAVES.forEach(SerializerLaws::check);
    }

    @Property(seed = "3", tries = 30, shrinking = ShrinkingMode.OFF, edgeCases = EdgeCasesMode.NONE)
    void composedTypesKeepTheLaws(@ForAll long seed) {
        SerializerLaws.check(RandomTypes.next(new Random(seed), 3));
    }

    @Test
    @Tag("slow")
    void manyMoreComposedTypesKeepTheLaws() {
        for (int seed = 0; seed < 300; seed++) {
            SerializerLaws.check(RandomTypes.next(new Random(seed), 3));
        }
    }

    @Provide
    Arbitrary<Price> prices() {
        return TypeArbitraries.of(Price.class);
    }

    @Property(seed = "3", tries = 100)
    void generatedValuesSurviveACodecSharedByThreads(@ForAll("prices") Price price) {
        BinaryCodec<Price> codec = BinaryCodec.of(Price.class);

        assertThat(IntStream.range(0, 16).parallel().mapToObj(i -> codec.toBytes(price)))
                .allSatisfy(bytes -> assertThat(codec.fromBytes(bytes)).isEqualTo(price));
    }

    @Test
    void anyDamageToStoredBytesIsNoticed() {
        BinaryCodec<Price> codec = BinaryCodec.of(Price.class);
        byte[] sound = codec.toBytes(new Price(1, "NOK"));
        for (int i = 0; i < sound.length; i++) {
            byte[] flipped = sound.clone();
            flipped[i] ^= 4;
            for (byte[] damaged : List.of(flipped, Arrays.copyOf(sound, i))) {
                assertThatThrownBy(() -> codec.fromBytes(damaged)).isInstanceOf(MalformedDataException.class);
            }
        }
    }

    @Test
    void brokenLawsAreNamed() {
        TypeInformation<Price> type = Types.CUSTOM(Price.class, new Lossy(), new ByCents());

        SerializerLaws.check(type, List.of(new Price(1, "a"), new Price(2, "b")));
        assertThatThrownBy(() -> SerializerLaws.check(type, List.of(new Price(1L << 40, "a"))))
                .hasMessageContaining("comes back whole");
        assertThatThrownBy(() -> SerializerLaws.check(type, List.of(new Price(1, "a"), new Price(-1, "a"))))
                .hasMessageContaining("bytes are in the order");
    }

    @Test
    void badBytesOnlyEverGiveTheDocumentedExceptionInASmallHeap() throws IOException {
        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx64m",
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Corruption.class.getName(),
                        "200")
                .redirectErrorStream(true)
                .start();

        assertThat(new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8))
                .isEqualTo("survived");
    }
}
