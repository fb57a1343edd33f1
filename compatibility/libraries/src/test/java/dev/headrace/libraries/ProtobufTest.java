package dev.headrace.libraries;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.protobuf.ByteString;
import com.google.protobuf.DescriptorProtos.DescriptorProto;
import com.google.protobuf.DescriptorProtos.FieldDescriptorProto;
import com.google.protobuf.DescriptorProtos.FileDescriptorProto;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.FileDescriptor;
import com.google.protobuf.DynamicMessage;
import com.google.protobuf.ListValue;
import com.google.protobuf.Struct;
import com.google.protobuf.Value;
import dev.headrace.libraries.lite.Phone;
import dev.headrace.libraries.lite.Session;
import dev.headrace.libraries.proto.Basket;
import dev.headrace.libraries.proto.Customs;
import dev.headrace.libraries.proto.Label;
import dev.headrace.libraries.proto.Order;
import dev.headrace.libraries.proto.Parcel;
import dev.headrace.memory.DataOutputSerializer;
import dev.headrace.serializers.BinaryCodec;
import dev.headrace.types.KeyEquivalence;
import dev.headrace.types.PojoTypeInfo;
import dev.headrace.types.SerializerConfig;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.TypeSerializer;
import java.io.IOException;
import java.util.HexFormat;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class ProtobufTest {
    private static final SerializerConfig NO_KRYO = new SerializerConfig().setGenericTypes(false);

    private static <T> T back(Class<T> type, T value) throws IOException {
        BinaryCodec<T> codec = BinaryCodec.of(TypeInformation.of(type), NO_KRYO);
        return codec.fromBytes(codec.toBytes(value));
    }

    @Test
    void aMessageIsItsWireFormAndIsNeverCopied() throws IOException {
        Order order = Sample.order(1);
        TypeSerializer<Order> serializer = NO_KRYO.serializerFor(TypeInformation.of(Order.class));
        DataOutputSerializer bytes = new DataOutputSerializer(1);
        serializer.serialize(order, bytes);

        assertThat(bytes.getCopyOfBuffer()).endsWith(order.toByteArray()).hasSize(order.getSerializedSize() + 2);
        assertThat(serializer.copy(order)).isSameAs(order);
        assertThat(TypeInformation.of(Order.class)).isNotInstanceOf(PojoTypeInfo.class);
    }

    @Test
    void mapsExtensionsAndPartialMessagesComeBack() throws IOException {
        Struct struct = Struct.newBuilder()
                .putFields("k", Value.newBuilder().setStringValue("v").build())
                .build();
        Parcel parcel = Parcel.newBuilder().setExtension(Customs.origin, "NO").build();
        Label partial = Label.newBuilder().setGrams(5).buildPartial();

        assertThat(back(Struct.class, struct)).isEqualTo(struct);
        assertThat(back(Parcel.class, parcel).getExtension(Customs.origin)).isEqualTo("NO");
        assertThat(back(Label.class, partial)).isEqualTo(partial);
        assertThat(back(ByteString.class, ByteString.EMPTY)).isEqualTo(ByteString.EMPTY);
    }

    @Test
    void aLiteExtensionThatWouldBeLostIsRefused() {
        assertThatThrownBy(() -> back(
                        Session.class,
                        Session.newBuilder().setExtension(Phone.build, "b").build()))
                .hasMessageContaining("has an extension");
    }

    @Test
    void theOrderOfAMapIsNoPartOfAKey() {
        Basket one = Basket.newBuilder()
                .putLines("a", Sample.line(1))
                .putLines("b", Sample.line(2))
                .build();
        Basket other = Basket.newBuilder()
                .putLines("b", Sample.line(2))
                .putLines("a", Sample.line(1))
                .build();
        KeyEquivalence<Object> keys = TypeInformation.of(Object.class).createKeyEquivalence();

        assertThat(keys.hash(one)).isEqualTo(keys.hash(other)).isNotEqualTo(keys.hash(Sample.basket(1)));
        assertThat(keys.hash(Sample.dynamic(one))).isEqualTo(keys.hash(Sample.dynamic(other)));
    }

    /** Stored state lies in the key group of its hash, so these must never change. */
    @Test
    void hashesArePinned() {
        KeyEquivalence<Object> keys = TypeInformation.of(Object.class).createKeyEquivalence();
        assertThat(Stream.of(
                                Sample.order(1),
                                Sample.dynamic(Sample.line(1)),
                                Sample.flight(1),
                                Sample.genericAirport(1))
                        .map(keys::hash))
                .containsExactly(1948084804, 753547253, -384113197, -2057219452);
    }

    @Test
    @Tag("slow")
    void aDynamicMessageKeepsADescriptorThatHasNoClass() throws Exception {
        FileDescriptorProto file = FileDescriptorProto.newBuilder()
                .setName("note.proto")
                .addMessageType(DescriptorProto.newBuilder()
                        .setName("Note")
                        .addField(FieldDescriptorProto.newBuilder()
                                .setName("text")
                                .setNumber(1)
                                .setType(FieldDescriptorProto.Type.TYPE_STRING)))
                .build();
        Descriptor note = FileDescriptor.buildFrom(file, new FileDescriptor[0])
                .getMessageTypes()
                .get(0);
        DynamicMessage message = DynamicMessage.newBuilder(note)
                .setField(note.findFieldByNumber(1), "hi")
                .build();

        assertThat(back(DynamicMessage.class, message)).isEqualTo(message);
        byte[] bytes = BinaryCodec.of(DynamicMessage.class).toBytes(message);
        assertThat(NewJvm.run(Printer.class, HexFormat.of().formatHex(bytes))).isEqualTo("text: \"hi\"\n");
    }

    public static final class Printer {
        private Printer() {}

        public static void main(String[] arguments) throws IOException {
            System.out.print(BinaryCodec.of(DynamicMessage.class)
                    .fromBytes(HexFormat.of().parseHex(arguments[0])));
        }
    }

    @Test
    void nestingIsLimitedByOurDepthAndNotByProtobufsHundred() throws IOException {
        Value value = Value.getDefaultInstance();
        for (int level = 0; level < 150; level++) {
            value = Value.newBuilder()
                    .setListValue(ListValue.newBuilder().addValues(value))
                    .build();
        }
        assertThat(back(Value.class, value).toByteString()).isEqualTo(value.toByteString());
    }
}
