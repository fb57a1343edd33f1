package dev.headrace.serializers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import dev.headrace.memory.DataInputView;
import dev.headrace.memory.DataOutputView;
import dev.headrace.types.SerializerConfig;
import dev.headrace.types.TypeInfo;
import dev.headrace.types.TypeInfoFactory;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.TypeSerializer;
import dev.headrace.types.Types;
import java.io.IOException;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.logging.Handler;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import org.junit.jupiter.api.Test;

class FallbackAndCustomTest {
    static class Legacy {
        final UUID id;
        final List<Object> parts = new ArrayList<>();

        Legacy(long seed) {
            id = new UUID(seed, seed);
        }
    }

    static class Unbound {
        int value;

        Unbound(String text) {
            value = text.length();
        }
    }

    record Owner(List<Unbound> items) {}

    record Priced(@TypeInfo(SloppyFactory.class) Legacy legacy) {}

    public static class SloppyFactory extends TypeInfoFactory<Legacy> {
        @Override
        public TypeInformation<Legacy> createTypeInfo(Type type, Map<String, TypeInformation<?>> parameters) {
            return Types.CUSTOM(Legacy.class, new Sloppy());
        }
    }

    @SuppressWarnings("serial")
    static class Sloppy extends TypeSerializer<Legacy> {
        @Override
        public void serialize(Legacy value, DataOutputView target) throws IOException {
            target.writeShort(1);
        }

        @Override
        public Legacy deserialize(DataInputView source) throws IOException {
            return new Legacy(source.readByte());
        }

        @Override
        public Legacy copy(Legacy value) {
            return value;
        }
    }

    public static class Always42 extends Serializer<Legacy> {
        @Override
        public void write(Kryo kryo, Output output, Legacy value) {}

        @Override
        public Legacy read(Kryo kryo, Input input, Class<? extends Legacy> type) {
            return new Legacy(42);
        }
    }

    @Test
    void kryoKeepsCyclesAndTheJdksAwkwardClasses() throws IOException {
        Legacy legacy = new Legacy(1);
        List<Object> values = List.of(
                Collections.unmodifiableList(List.of(1)),
                Optional.of("a"),
                BitSet.valueOf(new long[] {5}),
                java.net.URI.create("urn:a"));
        legacy.parts.add(legacy);
        legacy.parts.addAll(values);

        for (Legacy back : List.of(
                Bytes.back(legacy),
                TypeInformation.of(Legacy.class).createSerializer().copy(legacy))) {
            assertThat(back.id).isEqualTo(legacy.id);
            assertThat(back.parts.get(0)).isSameAs(back).isNotSameAs(legacy);
            assertThat(back.parts.subList(1, 5)).isEqualTo(values);
        }
    }

    @Test
    void kryoKeepsSharedPartsWhateverTheirNumberAndForgetsThemBetweenValues() throws IOException {
        for (int count : new int[] {1, 40, 3, 7, 40}) {
            Legacy legacy = new Legacy(count);
            for (int i = 0; i < count; i++) {
                legacy.parts.add(new Legacy(i));
            }
            legacy.parts.addAll(List.copyOf(legacy.parts));

            List<Object> parts = Bytes.back(legacy).parts;

            for (int i = 0; i < count; i++) {
                assertThat(((Legacy) parts.get(i)).id).isEqualTo(new UUID(i, i));
                assertThat(parts.get(count + i)).isSameAs(parts.get(i));
            }
        }
    }

    @Test
    void theFallbackWarnsOnceOrIsForbidden() {
        List<String> warnings = new ArrayList<>();
        Logger logger = Logger.getLogger("dev.headrace.serializers");
        Handler handler = new java.util.logging.StreamHandler() {
            @Override
            public synchronized void publish(LogRecord record) {
                warnings.add(record.getMessage());
            }
        };
        logger.addHandler(handler);
        TypeInformation.of(Owner.class).createSerializer();
        TypeInformation.of(Unbound.class).createSerializer();
        logger.removeHandler(handler);

        assertThat(warnings).hasSize(1);
        assertThat(warnings.get(0)).contains("Owner.items[]", "no constructor", "Make it a record");
        assertThatThrownBy(() ->
                        new SerializerConfig().setGenericTypes(false).serializerFor(TypeInformation.of(Owner.class)))
                .hasMessageContaining("Owner.items[]");
    }

    @Test
    void aRegisteredKryoSerializerIsUsed() throws IOException {
        BinaryCodec<Legacy> codec = BinaryCodec.of(
                TypeInformation.of(Legacy.class),
                new SerializerConfig().registerTypeWithKryoSerializer(Legacy.class, Always42.class));

        assertThat(codec.fromBytes(codec.toBytes(new Legacy(1))).id).isEqualTo(new UUID(42, 42));
    }

    @Test
    void aCustomSerializerIsSparedNullAndNamedWhenItMisreads() throws IOException {
        BinaryCodec<Legacy> registered = BinaryCodec.of(
                TypeInformation.of(Legacy.class),
                new SerializerConfig().registerTypeInfoFactory(Legacy.class, SloppyFactory.class));

        assertThat(Bytes.back(new Priced(null))).isEqualTo(new Priced(null));
        assertThatThrownBy(() -> Bytes.back(new Priced(new Legacy(1)))).hasMessageContaining("Sloppy left 1 bytes");
        assertThatThrownBy(() -> registered.fromBytes(registered.toBytes(new Legacy(1))))
                .hasMessageContaining("Sloppy left 1 bytes");
    }
}
