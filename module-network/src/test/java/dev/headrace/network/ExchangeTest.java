package dev.headrace.network;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headrace.memory.DataInputView;
import dev.headrace.memory.DataOutputView;
import dev.headrace.memory.MalformedDataException;
import dev.headrace.memory.MemorySegmentPool;
import dev.headrace.types.TypeSerializer;
import dev.headrace.types.Types;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.Tuple;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class ExchangeTest {
    private static final TypeSerializer<String> STRINGS = Types.STRING.createSerializer();

    enum Action {
        RECORD,
        TIMESTAMPED_RECORD,
        EVENT,
        FLUSH
    }

    record Step(Action action, int channel, String text) {}

    @Provide
    Arbitrary<List<List<Step>>> scripts() {
        Arbitrary<String> texts = Arbitraries.frequencyOf(
                Tuple.of(9, Arbitraries.strings().all().ofMaxLength(12).injectNull(0.1)),
                Tuple.of(1, Arbitraries.integers().between(0, 600).map("x"::repeat)));
        return Combinators.combine(
                        Arbitraries.of(Action.class), Arbitraries.integers().between(0, 2), texts)
                .as(Step::new)
                .list()
                .ofMaxSize(60)
                .list()
                .ofMinSize(1)
                .ofMaxSize(3);
    }

    /** Buffers of one to three bytes split every length prefix; a pool smaller than the channels forces early sealing. */
    @Property(seed = "1", tries = 300)
    void anySequenceSurvivesAtAnyBufferSize(
            @ForAll("scripts") List<List<Step>> scripts,
            @ForAll @IntRange(min = 1, max = 70) int bufferSize,
            @ForAll @IntRange(min = 1, max = 12) int buffersPerProducer,
            @ForAll boolean poolIsScarce)
            throws Exception {
        MemorySegmentPool pool = new MemorySegmentPool(
                buffersPerProducer * scripts.size()
                        - (poolIsScarce ? (buffersPerProducer - 1) * (scripts.size() - 1) : 0),
                bufferSize);
        List<Reader> readers =
                Stream.generate(() -> new Reader(scripts.size())).limit(3).toList();
        List<Future<List<List<String>>>> received =
                readers.stream().map(reader -> start(reader::readAll)).toList();
        List<Future<Void>> producers = new ArrayList<>();
        for (int i = 0; i < scripts.size(); i++) {
            int producer = i;
            RecordWriter writer = new RecordWriter(new ResultPartition(
                    pool,
                    buffersPerProducer,
                    readers.stream()
                            .map(reader -> reader.gate.channel(producer))
                            .toList()));
            producers.add(start(() -> play(scripts.get(producer), writer)));
        }
        for (Future<Void> producer : producers) {
            producer.get(30, TimeUnit.SECONDS);
        }

        for (int consumer = 0; consumer < readers.size(); consumer++) {
            for (int producer = 0; producer < scripts.size(); producer++) {
                assertThat(received.get(consumer).get(30, TimeUnit.SECONDS).get(producer))
                        .isEqualTo(expected(scripts.get(producer), consumer));
            }
        }
        assertThat(pool.lent()).isZero();
    }

    private static Void play(List<Step> script, RecordWriter writer) throws IOException {
        for (Step step : script) {
            switch (step.action()) {
                case RECORD -> writer.emit(step.text(), STRINGS, step.channel());
                case TIMESTAMPED_RECORD -> {
                    SpanningRecordSerializer frame = writer.channel(step.channel());
                    frame.begin(-step.channel());
                    STRINGS.serialize(step.text(), frame);
                    frame.commit(Frame.TIMESTAMPED_RECORD);
                }
                case EVENT -> writer.broadcastEvent((byte) 7, step.channel());
                case FLUSH -> writer.flush();
            }
        }
        writer.finish();
        return null;
    }

    private static List<String> expected(List<Step> script, int consumer) {
        List<String> lines = new ArrayList<>();
        for (Step step : script) {
            if (step.action() == Action.EVENT) {
                lines.add("event 7 " + step.channel());
            } else if (step.action() != Action.FLUSH && step.channel() == consumer) {
                lines.add(step.action() == Action.RECORD ? step.text() : -consumer + " " + step.text());
            }
        }
        return lines;
    }

    @Test
    void aRecordMayBeManyTimesLargerThanThePool() throws Exception {
        MemorySegmentPool pool = new MemorySegmentPool(2);
        Reader reader = new Reader(1);
        Future<List<List<String>>> received = start(reader::readAll);
        String huge = "\u6d41x".repeat(3_000_000);

        RecordWriter writer = writerTo(reader, pool);
        writer.emit(huge, STRINGS, 0);
        writer.emit("after", STRINGS, 0);
        writer.finish();

        assertThat(received.get().get(0)).containsExactly(huge, "after");
        assertThat(pool.lent()).isZero();
    }

    @Test
    void aFullPoolHoldsTheProducerUntilItIsInterrupted() throws Exception {
        MemorySegmentPool pool = new MemorySegmentPool(4, 64);
        Reader reader = new Reader(1);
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
        assertThat(pool.lent()).isEqualTo(4);

        producer.interrupt();

        assertThatThrownBy(endless::get).hasCauseInstanceOf(ExchangeClosedException.class);
        reader.gate.close();
        assertThat(pool.lent()).isZero();
    }

    @Test
    void aProducerLearnsThatItsConsumerHasClosed() throws IOException {
        MemorySegmentPool pool = new MemorySegmentPool(4, 64);
        Reader reader = new Reader(1);
        try (RecordWriter writer = writerTo(reader, pool)) {
            writer.emit("lost", STRINGS, 0);
            reader.gate.close();

            assertThatThrownBy(writer::flush).isInstanceOf(ExchangeClosedException.class);
        }
        assertThat(pool.lent()).isZero();
    }

    @Test
    void aRecordWhoseSerializerThrowsLeavesNoTrace() throws Exception {
        Reader reader = new Reader(1);
        RecordWriter writer = writerTo(reader, new MemorySegmentPool(8, 64));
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
        Reader reader = new Reader(1);
        RecordWriter writer = writerTo(reader, new MemorySegmentPool(1));
        writer.emit("text", STRINGS, 0);
        writer.finish();
        SpanningRecordDeserializer frames = reader.gate.poll();
        frames.nextFrame();

        assertThatThrownBy(() -> frames.readRecord(new Faulty()))
                .isInstanceOf(MalformedDataException.class)
                .hasMessageContainingAll("4 bytes", "Faulty");
    }

    private static RecordWriter writerTo(Reader reader, MemorySegmentPool pool) {
        return new RecordWriter(new ResultPartition(pool, pool.capacity(), List.of(reader.gate.channel(0))));
    }

    private static <T> Future<T> start(Callable<T> work) {
        FutureTask<T> task = new FutureTask<>(work);
        Thread thread = new Thread(task);
        thread.setDaemon(true);
        thread.start();
        return task;
    }

    /** Sleeps until the gate wakes it, so that a lost wake-up hangs the test. */
    private static final class Reader {
        final Semaphore signals = new Semaphore(0);
        final InputGate gate;
        final List<List<String>> linesByChannel;

        Reader(int channels) {
            gate = new InputGate(channels, signals::release);
            linesByChannel = Stream.<List<String>>generate(ArrayList::new)
                    .limit(channels)
                    .toList();
        }

        List<List<String>> readAll() throws IOException, InterruptedException {
            while (!gate.isFinished()) {
                SpanningRecordDeserializer frames = gate.poll();
                if (frames == null) {
                    signals.acquire();
                    continue;
                }
                List<String> lines = linesByChannel.get(frames.channelIndex());
                switch (frames.nextFrame()) {
                    case Frame.RECORD -> lines.add(frames.readRecord(STRINGS));
                    case Frame.TIMESTAMPED_RECORD ->
                        lines.add(frames.readTimestamp() + " " + frames.readRecord(STRINGS));
                    case Frame.EVENT -> lines.add("event " + frames.readByte() + " " + frames.readLong());
                    default -> {}
                }
            }
            return linesByChannel;
        }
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
