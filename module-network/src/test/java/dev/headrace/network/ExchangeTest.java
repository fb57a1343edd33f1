package dev.headrace.network;

import static dev.headrace.network.Script.STRINGS;
import static dev.headrace.network.Script.start;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headrace.memory.DataInputView;
import dev.headrace.memory.DataOutputView;
import dev.headrace.memory.MalformedDataException;
import dev.headrace.types.TypeSerializer;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class ExchangeTest {
    @Provide
    Arbitrary<List<Script>> scripts() {
        return Script.any().list().ofMinSize(1).ofMaxSize(3);
    }

    /** Buffers of one to three bytes split every length prefix; a pool smaller than the channels forces early sealing. */
    @Property(seed = "1", tries = 300)
    void anySequenceSurvivesAtAnyBufferSize(
            @ForAll("scripts") List<Script> scripts,
            @ForAll @IntRange(min = 1, max = 70) int bufferSize,
            @ForAll @IntRange(min = 1, max = 12) int buffersPerProducer,
            @ForAll boolean poolIsScarce)
            throws Exception {
        exchange(scripts, bufferSize, buffersPerProducer, poolIsScarce, -1);
    }

    @Property(seed = "1", tries = 300)
    void objectsKeepTheirPlaceAmongTheBytes(
            @ForAll("scripts") List<Script> scripts,
            @ForAll @IntRange(min = 44, max = 1200) int bufferSize,
            @ForAll @IntRange(min = 1, max = 12) int buffersPerProducer,
            @ForAll boolean poolIsScarce)
            throws Exception {
        exchange(scripts, bufferSize, buffersPerProducer, poolIsScarce, bufferSize / 2);
    }

    private static void exchange(
            List<Script> scripts, int bufferSize, int buffersPerProducer, boolean poolIsScarce, int heaviestObject)
            throws Exception {
        NetworkBufferPool pool = new NetworkBufferPool(
                buffersPerProducer * scripts.size()
                        - (poolIsScarce ? (buffersPerProducer - 1) * (scripts.size() - 1) : 0),
                bufferSize);
        List<LineGate> readers = LineGate.several(Script.CHANNELS, scripts.size());
        List<Future<List<List<String>>>> received =
                readers.stream().map(reader -> start(reader::readAll)).toList();
        List<Future<Void>> producers = new ArrayList<>();
        for (int i = 0; i < scripts.size(); i++) {
            int producer = i;
            RecordWriter writer = new RecordWriter(
                    new PipelinedPartition(pool, buffersPerProducer, LineGate.channels(readers, producer)));
            producers.add(start(() -> scripts.get(producer).play(writer, heaviestObject)));
        }
        for (Future<Void> producer : producers) {
            producer.get(30, TimeUnit.SECONDS);
        }

        for (int consumer = 0; consumer < readers.size(); consumer++) {
            for (int producer = 0; producer < scripts.size(); producer++) {
                assertThat(received.get(consumer).get(30, TimeUnit.SECONDS).get(producer))
                        .isEqualTo(scripts.get(producer).expected(consumer));
            }
        }
        assertThat(pool.segmentsInUse()).isZero();
    }

    @Test
    void objectsTakeTheirWeightOfThePool() throws Exception {
        NetworkBufferPool pool = new NetworkBufferPool(10, 1024);
        try (InputGate gate = new InputGate(1, () -> {});
                RecordWriter writer = new RecordWriter(new PipelinedPartition(pool, 10, List.of(gate.channel(0))))) {
            for (int i = 0; i < 20; i++) {
                writer.channel(0).pass("x", 0, 0, 250);
            }
            assertThat(pool.segmentsInUse()).isEqualTo(5);
            assertThatThrownBy(() -> writer.channel(0).pass("x", 0, 0, 1024))
                    .hasMessageContaining("does not fit a segment");
        }
    }

    @Test
    void bytesThatClaimToBeObjectsAreRefused() throws Exception {
        try (InputGate gate = new InputGate(1, () -> {});
                RecordWriter writer = new RecordWriter(
                        new PipelinedPartition(new NetworkBufferPool(1), 1, List.of(gate.channel(0))))) {
            writer.channel(0).begin(1);
            writer.channel(0).commit(Frame.OBJECTS);
            writer.finish();
            SpanningRecordDeserializer frames = gate.poll();
            assertThat(frames.nextFrame()).isEqualTo(Frame.OBJECTS);
            assertThatThrownBy(frames::beginObjects).hasMessageContaining("from outside this JVM");
        }
    }

    @Test
    void theBuildHasMadeOutOfLineMethodsTooLongToInline() throws Exception {
        try (var classFile = InputGate.class.getResourceAsStream("InputGate.class")) {
            assertThat(HexFormat.of().formatHex(classFile.readAllBytes())).contains("00".repeat(325) + "bf");
        }
    }

    @Test
    void aPausedChannelWaitsWhereItIsAndGivesBackABufferThatItHasRead() throws Exception {
        NetworkBufferPool pool = new NetworkBufferPool(2);
        try (InputGate gate = new InputGate(2, () -> {})) {
            for (int channel = 0; channel < 2; channel++) {
                try (RecordWriter writer =
                        new RecordWriter(new PipelinedPartition(pool, 1, List.of(gate.channel(channel))))) {
                    writer.broadcastEvent((byte) (10 * channel), 0);
                    writer.broadcastEvent((byte) (10 * channel + 1), 0);
                    writer.finish();
                }
            }
            assertThat(nextTag(gate)).isZero();
            gate.pause(0);
            assertThat(List.of(nextTag(gate), nextTag(gate))).containsExactly(10, 11);
            gate.pause(1);
            assertThat(gate.poll()).isNull();
            assertThat(pool.segmentsInUse()).isOne();

            gate.resume(0);
            assertThat(nextTag(gate)).isOne();
            assertThat(nextTag(gate)).isEqualTo(-1);
            assertThat(gate.openChannels()).isOne();
            gate.resume(1);
            assertThat(nextTag(gate)).isEqualTo(-1);
            assertThat(gate.isFinished()).isTrue();
        }
    }

    /** -1 when the gate has no event at hand. */
    private static int nextTag(InputGate gate) throws IOException {
        for (SpanningRecordDeserializer frames = gate.poll(); frames != null; frames = gate.poll()) {
            if (frames.nextFrame() == Frame.EVENT) {
                return frames.readByte();
            }
        }
        return -1;
    }

    @Test
    void aBroadcastIsSerializedOnceAndHeldUntilItsLastReader() throws Exception {
        NetworkBufferPool pool = new NetworkBufferPool(10);
        List<LineGate> readers = LineGate.several(5, 1);
        RecordWriter writer = new RecordWriter(new PipelinedPartition(pool, 10, LineGate.channels(readers, 0)));
        writer.broadcast("to all", STRINGS);
        writer.broadcastEvent((byte) 1, 2);
        writer.finish();

        for (LineGate reader : readers) {
            assertThat(pool.segmentsInUse()).isOne();
            assertThat(reader.readAll().get(0)).containsExactly("to all", "event 1 2");
        }
        assertThat(pool.segmentsInUse()).isZero();
    }

    @Test
    void aRecordMayBeManyTimesLargerThanThePool() throws Exception {
        NetworkBufferPool pool = new NetworkBufferPool(2);
        LineGate reader = new LineGate(1);
        Future<List<List<String>>> received = start(reader::readAll);
        String huge = "\u6d41x".repeat(3_000_000);

        RecordWriter writer = writerTo(reader, pool);
        writer.emit(huge, STRINGS, 0);
        writer.emit("after", STRINGS, 0);
        writer.finish();

        assertThat(received.get().get(0)).containsExactly(huge, "after");
        assertThat(pool.segmentsInUse()).isZero();
    }

    @Test
    void aFullPoolHoldsTheProducerUntilItIsInterrupted() throws Exception {
        NetworkBufferPool pool = new NetworkBufferPool(4, 64);
        LineGate reader = new LineGate(1);
        FutureTask<Void> endless = new FutureTask<>(() -> {
            try (RecordWriter writer = writerTo(reader, pool)) {
                while (true) {
                    writer.emit("record", STRINGS, 0);
                }
            }
        });
        Thread producer = new Thread(endless);
        producer.start();
        reader.signals.acquire();
        assertThat(pool.segmentsInUse()).isEqualTo(4);

        producer.interrupt();

        assertThatThrownBy(endless::get).hasCauseInstanceOf(ExchangeClosedException.class);
        reader.gate.close();
        assertThat(pool.segmentsInUse()).isZero();
    }

    @Test
    void aProducerLearnsThatItsConsumerHasClosed() throws IOException {
        NetworkBufferPool pool = new NetworkBufferPool(4, 64);
        LineGate reader = new LineGate(1);
        try (RecordWriter writer = writerTo(reader, pool)) {
            writer.emit("lost", STRINGS, 0);
            reader.gate.close();

            assertThatThrownBy(writer::flush).isInstanceOf(ExchangeClosedException.class);
        }
        assertThat(pool.segmentsInUse()).isZero();
    }

    @Test
    void aRecordWhoseSerializerThrowsLeavesNoTrace() throws Exception {
        LineGate reader = new LineGate(1);
        RecordWriter writer = writerTo(reader, new NetworkBufferPool(8, 64));
        for (int written : new int[] {3, 300}) {
            writer.emit("before", STRINGS, 0);
            assertThatThrownBy(() -> writer.emit(written, new Faulty(), 0)).hasMessage("broken");
        }
        writer.emit("after", STRINGS, 0);
        writer.finish();

        assertThat(reader.readAll().get(0)).containsExactly("before", "before", "after");
    }

    @Test
    void aSerializerThatLeavesBytesUnreadIsNamed() throws IOException {
        LineGate reader = new LineGate(1);
        RecordWriter writer = writerTo(reader, new NetworkBufferPool(1));
        writer.emit("text", STRINGS, 0);
        writer.finish();
        SpanningRecordDeserializer frames = reader.gate.poll();
        frames.nextFrame();

        assertThatThrownBy(() -> frames.readRecord(new Faulty()))
                .isInstanceOf(MalformedDataException.class)
                .hasMessageContainingAll("4 bytes", "Faulty");
    }

    private static RecordWriter writerTo(LineGate reader, NetworkBufferPool pool) {
        return new RecordWriter(new PipelinedPartition(pool, pool.capacity(), List.of(reader.gate.channel(0))));
    }

    private static final class Faulty extends TypeSerializer<Integer> {
        private static final long serialVersionUID = 1L;

        @Override
        public void serialize(Integer bytes, DataOutputView target) throws IOException {
            target.write(new byte[bytes]);
            throw new IOException("broken");
        }

        @Override
        public Integer deserialize(DataInputView source) throws IOException {
            return source.readUnsignedByte();
        }

        @Override
        public Integer copy(Integer value) {
            return value;
        }
    }
}
