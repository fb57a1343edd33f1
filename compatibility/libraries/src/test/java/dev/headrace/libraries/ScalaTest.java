package dev.headrace.libraries;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headrace.serializers.BinaryCodec;
import dev.headrace.types.SerializerConfig;
import dev.headrace.types.TypeInformation;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import scala.collection.immutable.Seq;
import scala.jdk.javaapi.CollectionConverters;

class ScalaTest {
    private static Seq<Integer> numbers(int count) {
        return CollectionConverters.asScala(IntStream.range(0, count).boxed().toList())
                .toList();
    }

    @Test
    void shortListsAndVectorsNeedNoKryo() throws IOException {
        BinaryCodec<Object> codec =
                BinaryCodec.of(TypeInformation.of(Object.class), new SerializerConfig().setGenericTypes(false));
        for (Object value : List.of(
                numbers(0), numbers(32), numbers(0).toVector(), numbers(2_000).toVector())) {
            assertThat(codec.fromBytes(codec.toBytes(value))).isEqualTo(value);
        }
    }

    @Test
    void aListMayBeLongerThanTheDepthLimit() throws IOException {
        BinaryCodec<Object> codec = BinaryCodec.of(Object.class);
        assertThat(codec.fromBytes(codec.toBytes(numbers(5_000)))).isEqualTo(numbers(5_000));
    }
}
