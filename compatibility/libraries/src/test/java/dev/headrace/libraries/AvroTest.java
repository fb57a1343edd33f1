package dev.headrace.libraries;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.headrace.datastream.StreamExecutionEnvironment;
import dev.headrace.libraries.avro.Airport;
import dev.headrace.libraries.avro.Flight;
import dev.headrace.memory.DataInputDeserializer;
import dev.headrace.memory.DataOutputSerializer;
import dev.headrace.memory.MalformedDataException;
import dev.headrace.serializers.BinaryCodec;
import dev.headrace.types.KeyEquivalence;
import dev.headrace.types.SerializerConfig;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.TypeSerializer;
import dev.headrace.types.Types;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.generic.GenericRecordBuilder;
import org.apache.avro.io.BinaryEncoder;
import org.apache.avro.io.EncoderFactory;
import org.apache.avro.util.RandomData;
import org.apache.avro.util.Utf8;
import org.junit.jupiter.api.Test;

class AvroTest {
    private static final SerializerConfig NO_KRYO = new SerializerConfig().setGenericTypes(false);

    private static final Schema EVERYTHING = new Schema.Parser().parse("""
        {"type": "record", "name": "All", "fields": [
          {"name": "nothing", "type": "null"}, {"name": "flag", "type": "boolean"}, {"name": "small", "type": "int"},
          {"name": "large", "type": "long"}, {"name": "single", "type": "float"}, {"name": "real", "type": "double"},
          {"name": "bytes", "type": "bytes"}, {"name": "text", "type": "string"},
          {"name": "symbol", "type": {"type": "enum", "name": "E", "symbols": ["A", "B", "C"]}},
          {"name": "fixed", "type": {"type": "fixed", "name": "F", "size": 3}},
          {"name": "list", "type": {"type": "array", "items": ["null", "E", "F", "string", "long"]}},
          {"name": "map", "type": {"type": "map", "values": "double"}},
          {"name": "next", "type": ["null", "int", "All"]}
        ]}""");

    private static TypeInformation<GenericRecord> typeOf(Schema schema) {
        return Types.AVRO(GenericRecord.class, schema.toString());
    }

    /** Read and copied. */
    private static <T> List<T> rebuilt(TypeInformation<T> type, T value) throws IOException {
        BinaryCodec<T> codec = BinaryCodec.of(type, NO_KRYO);
        return List.of(
                codec.fromBytes(codec.toBytes(value)),
                NO_KRYO.serializerFor(type).copy(value));
    }

    @Property(seed = "1", tries = 100)
    void theBytesAreThoseOfAvrosOwnWriter(@ForAll long seed) throws IOException {
        GenericRecord record =
                (GenericRecord) new RandomData(EVERYTHING, 1, seed).iterator().next();
        ByteArrayOutputStream expected = new ByteArrayOutputStream();
        BinaryEncoder encoder = EncoderFactory.get().directBinaryEncoder(expected, null);
        new GenericDatumWriter<GenericRecord>(EVERYTHING).write(record, encoder);
        DataOutputSerializer bytes = new DataOutputSerializer(1);
        typeOf(EVERYTHING).createSerializer().serialize(record, bytes);

        assertThat(bytes.getCopyOfBuffer()).endsWith(expected.toByteArray());
        assertThat(rebuilt(typeOf(EVERYTHING), record)).containsOnly(record);
        assertThat(rebuilt(TypeInformation.of(GenericRecord.class), record)).containsOnly(record);
    }

    @Property(seed = "1", tries = 300)
    void damagedBytesGiveAValueOrAClearError(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        TypeSerializer<GenericRecord> serializer = typeOf(EVERYTHING).createSerializer();
        DataOutputSerializer out = new DataOutputSerializer(1);
        serializer.serialize(
                (GenericRecord) new RandomData(EVERYTHING, 1, seed).iterator().next(), out);
        byte[] bytes = out.getCopyOfBuffer();
        int start = random.nextInt(bytes.length - 5);
        System.arraycopy(new byte[] {-2, -1, -1, -1, 7}, 0, bytes, start, 5);

        assertThat(catchThrowable(() -> serializer.deserialize(new DataInputDeserializer(bytes))))
                .satisfiesAnyOf(
                        thrown -> assertThat(thrown).isNull(),
                        thrown -> assertThat(thrown).isInstanceOf(MalformedDataException.class));
    }

    @Test
    @SuppressWarnings({"CollectionUndefinedEquality", "UndefinedEquals"})
    void stringsAndLogicalTypesKeepTheirClasses() throws IOException {
        for (Flight back : rebuilt(TypeInformation.of(Flight.class), Sample.flight(0))) {
            assertThat(back.getNumber()).isEqualTo("f0");
            assertThat(back.getCrew().get("pilot")).isEqualTo(1L);
            assertThat(back.getFare()).isEqualTo("9.50");
        }
        assertThat(rebuilt(TypeInformation.of(Flight.class), Sample.flight(1)))
                .allMatch(back -> back.getNumber().equals(new Utf8("f1")));

        Schema time = LogicalTypes.timestampMillis().addToSchema(Schema.create(Schema.Type.LONG));
        Schema schema = SchemaBuilder.record("Times")
                .fields()
                .name("all")
                .type()
                .array()
                .items(time)
                .noDefault()
                .endRecord();
        GenericRecord times = new GenericRecordBuilder(schema)
                .set("all", List.of(5L, Instant.ofEpochMilli(6)))
                .build();
        assertThat(rebuilt(TypeInformation.of(GenericRecord.class), times))
                .allMatch(back -> List.of(5L, Instant.ofEpochMilli(6)).equals(back.get("all")));
    }

    @Test
    void aCopySharesNothingThatCanChange() {
        Flight flight = Sample.flight(1);
        Flight copy = TypeInformation.of(Flight.class).createSerializer().copy(flight);
        ((Utf8) flight.getNumber()).set("x");
        flight.getTail().bytes()[0]++;
        flight.getManifest().array()[0]++;
        flight.getCrew().clear();
        flight.getStops().get(0).setGates(99);
        assertThat(copy).isEqualTo(Sample.flight(1));
    }

    @Test
    void aKeyIsTheSameWhateverClassItsStringsHave() {
        GenericRecord other = Sample.genericAirport(1);
        other.put("code", new Utf8("a1"));
        KeyEquivalence<GenericRecord> keys =
                TypeInformation.of(GenericRecord.class).createKeyEquivalence();

        assertThat(keys.equivalent(Sample.genericAirport(1), other)).isTrue();
        assertThat(keys.hash(Sample.genericAirport(1))).isEqualTo(keys.hash(other));
        assertThat(keys.equivalent(Sample.genericAirport(2), other)).isFalse();
    }

    @Test
    void whatDoesNotFitItsSchemaIsNamed() {
        assertThatThrownBy(() -> BinaryCodec.of(Airport.class).toBytes(new Airport()))
                .hasMessageContaining("Airport.code holds null");
        assertThatThrownBy(() -> BinaryCodec.of(typeOf(EVERYTHING)).toBytes(Sample.genericAirport(1)))
                .hasMessageContaining("was given where the schema is");
        GenericRecord cycle =
                (GenericRecord) new RandomData(EVERYTHING, 1, 1).iterator().next();
        cycle.put("next", cycle);
        assertThatThrownBy(() -> BinaryCodec.of(GenericRecord.class).toBytes(cycle))
                .hasMessageContaining("contains itself");
    }

    @Test
    void genericRecordsFollowADeclaredSchemaByAvrosRules() throws IOException {
        Schema before = SchemaBuilder.record("R")
                .fields()
                .requiredString("name")
                .requiredInt("size")
                .requiredInt("gone")
                .endRecord();
        Schema after = SchemaBuilder.record("R")
                .fields()
                .requiredLong("size")
                .nullableString("unit", "kg")
                .requiredString("name")
                .endRecord();
        Schema narrowed = SchemaBuilder.record("R").fields().requiredInt("name").endRecord();
        GenericRecord old = new GenericRecordBuilder(before)
                .set("name", "a")
                .set("size", 2)
                .set("gone", 3)
                .build();

        for (TypeInformation<GenericRecord> stored : List.of(typeOf(before), TypeInformation.of(GenericRecord.class))) {
            BinaryCodec<GenericRecord> writer = BinaryCodec.of(stored);
            byte[] bytes = writer.toBytes(old);
            GenericRecord back =
                    BinaryCodec.of(typeOf(after)).accept(writer.snapshot()).fromBytes(bytes);
            assertThat(List.of(back.get("name"), back.get("size"), back.get("unit")))
                    .containsExactly("a", 2L, "kg");
            assertThat(BinaryCodec.of(GenericRecord.class)
                            .accept(writer.snapshot())
                            .fromBytes(bytes))
                    .isEqualTo(old);
        }
        assertThatThrownBy(() -> BinaryCodec.of(typeOf(narrowed))
                        .accept(BinaryCodec.of(typeOf(before)).snapshot()))
                .hasMessageContainingAll("TYPE_MISMATCH", "/fields/0");
    }

    @Test
    void aFieldOfAGeneratedRecordCanBeSummed() throws Exception {
        assertThat(StreamExecutionEnvironment.getExecutionEnvironment()
                        .fromData(new Airport("a", 1), new Airport("a", 2))
                        .keyBy(Airport::getCode)
                        .sum("gates")
                        .executeAndCollect(2))
                .containsExactly(new Airport("a", 1), new Airport("a", 3));
    }
}
