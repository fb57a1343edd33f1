package dev.headrace.flink;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.apache.flink.api.common.InvalidProgramException;
import org.apache.flink.api.common.serialization.SerializerConfigImpl;
import org.apache.flink.api.common.typeinfo.TypeInfo;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.core.memory.DataInputDeserializer;
import org.apache.flink.core.memory.DataOutputSerializer;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.util.InstantiationUtil;
import org.junit.jupiter.api.Test;

/** Our serializers through Flink's own interfaces. */
class GeneratedTypesTest {
    @TypeInfo(GeneratedTypeInfoFactory.class)
    record Order(long id, String note, List<Integer> amounts) {}

    private static <T> TypeSerializer<T> serializerOf(Class<T> type) {
        return TypeInformation.of(type).createSerializer(new SerializerConfigImpl());
    }

    @Property(tries = 60, seed = "9")
    void valuesOfAnyLengthComeBackAlsoWhenCopiedAsBytes(
            @ForAll String note, @ForAll @IntRange(max = 5_000) int times, @ForAll List<Integer> amounts)
            throws Exception {
        TypeSerializer<Order> serializer = InstantiationUtil.clone(serializerOf(Order.class));
        List<Order> orders = List.of(new Order(1, note.repeat(times), amounts), new Order(2, note, null));
        DataOutputSerializer written = new DataOutputSerializer(16);
        DataOutputSerializer copied = new DataOutputSerializer(16);
        for (Order order : orders) {
            serializer.serialize(order, written);
        }
        DataInputDeserializer source = new DataInputDeserializer(written.getCopyOfBuffer());
        serializer.copy(source, copied);
        serializer.copy(source, copied);

        source.setBuffer(copied.getCopyOfBuffer());
        assertThat(List.of(serializer.deserialize(source), serializer.deserialize(source)))
                .isEqualTo(orders);
        assertThat(source.available()).isZero();
        assertThat(serializer.duplicate()).isEqualTo(serializer);
    }

    @Test
    void aHugeClaimedLengthAllocatesLittle() {
        byte[] claim = {-1, 0x7F, -1, -1, -1, 0, 0};
        assertThatThrownBy(() -> serializerOf(Order.class).deserialize(new DataInputDeserializer(claim)))
                .isInstanceOf(IOException.class);
    }

    @TypeInfo(GeneratedTypeInfoFactory.class)
    static class WithoutHashCode {
        int id;
    }

    @TypeInfo(GeneratedTypeInfoFactory.class)
    record WithAnEnum(List<Thread.State> states) {}

    @Test
    void aKeyThatFlinkWouldHashByIdentityIsRefused() {
        DataStream<Long> numbers = new StreamExecutionEnvironment().fromSequence(1, 3);

        assertThatThrownBy(
                        () -> numbers.keyBy(number -> new WithoutHashCode(), TypeInformation.of(WithoutHashCode.class)))
                .isInstanceOf(InvalidProgramException.class)
                .hasMessageContaining("the hashCode of WithoutHashCode depends on identity");
        assertThatThrownBy(() -> numbers.keyBy(number -> new WithAnEnum(List.of())))
                .hasMessageContaining("the hashCode of State depends on identity");
        assertThat(numbers.keyBy(number -> new Order(1, "", List.of())).getKeyType())
                .hasToString("Headrace<Order>");
    }

    @Test
    void suchAClassIsStillAValue() throws Exception {
        WithoutHashCode value = new WithoutHashCode();
        value.id = 4;
        TypeInformation<WithoutHashCode> type = InstantiationUtil.clone(TypeInformation.of(WithoutHashCode.class));
        assertThat(type.getTypeClass()).isEqualTo(WithoutHashCode.class);
        assertThat(type.createSerializer(new SerializerConfigImpl()).copy(value).id)
                .isEqualTo(4);
    }
}
