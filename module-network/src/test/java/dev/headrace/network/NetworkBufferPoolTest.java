package dev.headrace.network;

import static dev.headrace.network.Script.STRINGS;
import static dev.headrace.network.Script.start;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headrace.memory.MemorySegment;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class NetworkBufferPoolTest {
    private static List<MemorySegment> takeAll(LocalBufferPool pool) throws IOException {
        List<MemorySegment> taken = new ArrayList<>();
        for (MemorySegment segment = pool.tryTake(); segment != null; segment = pool.tryTake()) {
            taken.add(segment);
        }
        return taken;
    }

    private static int share(LocalBufferPool pool) throws IOException {
        List<MemorySegment> taken = takeAll(pool);
        taken.forEach(pool);
        return taken.size();
    }

    @Test
    void sharesFollowPoolsAsTheyComeAndGo() throws IOException {
        NetworkBufferPool shared = new NetworkBufferPool(32, 8);
        LocalBufferPool wide = new LocalBufferPool(shared, 31);
        assertThat(share(wide)).isEqualTo(31);

        LocalBufferPool middling = new LocalBufferPool(shared, 16);
        assertThat(List.of(share(wide), share(middling))).containsExactly(21, 11);

        wide.close();
        LocalBufferPool narrow = new LocalBufferPool(shared, 3);
        assertThat(List.of(share(middling), share(narrow))).containsExactly(16, 3);
    }

    @Test
    void aWaitingProducerGetsTheShareOfOneThatLeaves() throws Exception {
        NetworkBufferPool shared = new NetworkBufferPool(8, 8);
        LocalBufferPool staying = new LocalBufferPool(shared, 8);
        LocalBufferPool leaving = new LocalBufferPool(shared, 8);
        assertThat(takeAll(staying)).hasSize(4);
        Future<MemorySegment> fifth = start(() -> staying.take(0));

        leaving.close();

        assertThat(fifth.get(30, TimeUnit.SECONDS)).isNotNull();
    }

    @Test
    void anEarlyProducerLeavesASegmentForEachThatIsExpected() throws IOException {
        NetworkBufferPool shared = new NetworkBufferPool(8, 8);
        shared.expect(3);
        assertThat(takeAll(new LocalBufferPool(shared, 8))).hasSize(6);

        assertThat(takeAll(new LocalBufferPool(shared, 8))).hasSize(1);
        assertThat(takeAll(new LocalBufferPool(shared, 8))).hasSize(1);
    }

    @Test
    void closingFailsAWaitingProducer() throws IOException {
        NetworkBufferPool shared = new NetworkBufferPool(1, 8);
        LocalBufferPool pool = new LocalBufferPool(shared, 1);
        assertThat(takeAll(pool)).hasSize(1);
        Future<MemorySegment> second = start(() -> pool.take(0));

        shared.close();

        assertThatThrownBy(() -> second.get(30, TimeUnit.SECONDS)).hasCauseInstanceOf(ExchangeClosedException.class);
    }

    /** Each stage needs a buffer before it can free one, so a segment lent to the wrong stage would stop them all. */
    @Property(seed = "2", tries = 60)
    void aPipelineRunsOnOneSegmentPerStage(
            @ForAll @IntRange(min = 2, max = 6) int stages, @ForAll @IntRange(max = 20) int spare) throws Exception {
        NetworkBufferPool pool = new NetworkBufferPool(stages + spare, 16);
        pool.expect(stages);
        List<LineGate> gates = LineGate.several(stages, 1);
        List<String> sent = IntStream.range(0, 300).mapToObj(i -> "record " + i).toList();
        for (int i = 0; i < stages; i++) {
            int stage = i;
            var unused = start(() -> {
                RecordWriter writer = new RecordWriter(new PipelinedPartition(
                        pool, 100, List.of(gates.get(stage).gate.channel(0))));
                if (stage == 0) {
                    for (String line : sent) {
                        writer.emit(line, STRINGS, 0);
                    }
                } else {
                    gates.get(stage - 1).forEachLine((channel, line) -> {
                        writer.emit(line, STRINGS, 0);
                        writer.flush();
                    });
                }
                writer.finish();
                return null;
            });
        }

        assertThat(start(gates.get(stages - 1)::readAll).get(30, TimeUnit.SECONDS))
                .containsExactly(sent);
        assertThat(pool.segmentsInUse()).isZero();
    }

    @Test
    void exchangesThatComeAndGoLoseNoWakeUpAndNoSegment() throws Exception {
        NetworkBufferPool pool = new NetworkBufferPool(7, 24);
        List<Future<Void>> workers = new ArrayList<>();
        for (int seed = 0; seed < 6; seed++) {
            Random random = new Random(seed);
            workers.add(start(() -> {
                for (int round = 0; round < 120; round++) {
                    exchange(pool, 1 + random.nextInt(9), random.nextInt(200), random.nextInt(4) == 0);
                }
                return null;
            }));
        }
        for (Future<Void> worker : workers) {
            worker.get(100, TimeUnit.SECONDS);
        }

        assertThat(pool.segmentsInUse()).isZero();
        assertThat(share(new LocalBufferPool(pool, 7))).isEqualTo(7);
    }

    private static void exchange(NetworkBufferPool pool, int maxBuffers, int records, boolean consumerLeaves)
            throws Exception {
        LineGate lines = new LineGate(2);
        Future<Boolean> finished = start(() -> {
            try (RecordWriter writer = new RecordWriter(
                    new PipelinedPartition(pool, maxBuffers, List.of(lines.gate.channel(0), lines.gate.channel(1))))) {
                for (int i = 0; i < records; i++) {
                    writer.emit("one", STRINGS, i % 2);
                    writer.broadcast("all", STRINGS);
                }
                writer.finish();
                return true;
            } catch (ExchangeClosedException e) {
                return false;
            }
        });
        if (consumerLeaves) {
            lines.signals.acquire();
        } else {
            assertThat(lines.readAll().stream().mapToInt(List::size).sum()).isEqualTo(3 * records);
        }
        lines.gate.close();
        assertThat(finished.get() || consumerLeaves).isTrue();
    }
}
