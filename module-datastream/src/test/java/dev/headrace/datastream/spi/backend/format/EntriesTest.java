package dev.headrace.datastream.spi.backend.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headrace.datastream.config.ExecutionConfig;
import dev.headrace.datastream.spi.snapshot.StateHeader;
import dev.headrace.memory.DataInputView;
import dev.headrace.memory.MalformedDataException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.LongRange;

class EntriesTest {
    private static final StateHeader HEADER = new StateHeader("entries", "timeline", "", new byte[0]);

    private static byte[] randomBytes(Random random) {
        int[] edges = {0, 1, 127, 128, 16_383, 16_384, 32_768, 70_000};
        byte[] bytes = new byte[random.nextInt(8) == 0 ? edges[random.nextInt(edges.length)] : random.nextInt(200)];
        random.nextBytes(bytes);
        return bytes;
    }

    private static ByteBuffer rest(DataInputView view) throws IOException {
        byte[] bytes = new byte[view.available()];
        view.readFully(bytes);
        return ByteBuffer.wrap(bytes);
    }

    @Property(tries = 40, seed = "1")
    void entriesComeBackFromTheHeapAndFromBeyondItsBudget(
            @ForAll long seed, @ForAll @LongRange(max = 400_000) long heap) throws IOException {
        Random random = new Random(seed);
        AtomicLong budget = new AtomicLong(heap);
        List<List<Object>> written = List.of(new ArrayList<>(), new ArrayList<>());
        List<List<Object>> read = List.of(new ArrayList<>(), new ArrayList<>());
        try (FrozenBytes bytes = new FrozenBytes(new ExecutionConfig(), budget)) {
            FrozenPart part = new FrozenPart(bytes, 2);
            for (long time = random.nextInt(200); time > -10; time--) {
                int group = random.nextInt(2);
                byte[] key = randomBytes(random);
                byte[] value = randomBytes(random);
                written.get(group).addAll(List.of(time, ByteBuffer.wrap(key), ByteBuffer.wrap(value)));
                EntryWriter writer = part.writerOfGroup(group);
                writer.writeLong(time);
                writer.beginKey();
                writer.write(key);
                writer.beginValue();
                for (byte next : value) {
                    writer.write(next);
                }
                writer.endEntry();
            }
            EntryReader reader = new EntryReader(true);
            part.seal(HEADER).read((group, entries, stream) -> {
                reader.open(stream);
                for (long i = 0; i < entries; i++) {
                    reader.next();
                    read.get(group).addAll(List.of(reader.time(), rest(reader.key()), rest(reader.value())));
                }
                reader.requireEnd();
            });
            assertThat(budget.get()).isNotNegative();
        }
        assertThat(read).isEqualTo(written);
        assertThat(budget).hasValue(heap);
    }

    @Example
    void aLengthThatIsNotTrueIsAnErrorAndAllocatesNothing() {
        for (String hex : List.of("", "05aa", "01aa", "01aaffffffff07", "ffffffff0f", "ffffffffffff")) {
            EntryReader reader = new EntryReader(false);
            reader.open(new ByteArrayInputStream(HexFormat.of().parseHex(hex)));
            assertThatThrownBy(reader::next).as(hex).isInstanceOf(MalformedDataException.class);
        }
    }
}
