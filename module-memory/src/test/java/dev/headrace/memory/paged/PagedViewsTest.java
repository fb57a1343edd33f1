package dev.headrace.memory.paged;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headrace.memory.DataInputView;
import dev.headrace.memory.MalformedDataException;
import dev.headrace.memory.MemoryAllocationException;
import dev.headrace.memory.MemoryManager;
import dev.headrace.memory.TempFile;
import dev.headrace.memory.TempFiles;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class PagedViewsTest {
    private static final int PAGE = MemoryManager.MIN_PAGE_SIZE;

    private static List<String> texts(Random random) {
        return Stream.generate(() -> "aé\u20ac"
                        .substring(random.nextInt(3))
                        .substring(0, 1)
                        .repeat(random.nextInt(random.nextInt(10) == 0 ? 3 * PAGE : 40)))
                .limit(random.nextInt(200))
                .toList();
    }

    private static void write(RecordOutputView out, String text, Random random) throws IOException {
        if (random.nextInt(5) == 0) {
            out.beginRecord();
            out.write(new byte[random.nextInt(2 * PAGE)]);
        }
        out.beginRecord();
        out.writeLong(text.length());
        out.writeString(text);
    }

    private static void assertHolds(DataInputView in, String text) throws IOException {
        assertThat(in.readLong()).isEqualTo(text.length());
        assertThat(in.readString()).isEqualTo(text);
        assertThat(in.available()).isZero();
    }

    @Property(seed = "1", tries = 60)
    void recordsComeBackFromPagesInOrderAndByPointer(@ForAll long seed, @ForAll boolean offHeap) throws IOException {
        Random random = new Random(seed);
        List<String> texts = texts(random);
        try (MemoryManager memory =
                offHeap ? MemoryManager.offHeap(1 << 24, PAGE) : MemoryManager.onHeap(1 << 24, PAGE)) {
            try (PagedOutputView out = new PagedOutputView(memory, "test")) {
                List<Long> pointers = new ArrayList<>();
                for (String text : texts) {
                    write(out, text, random);
                    pointers.add(out.endRecord());
                }
                PagedInputView in = out.reader();
                for (String text : texts) {
                    assertThat(in.nextRecord()).isTrue();
                    assertHolds(in, text);
                }
                assertThat(in.nextRecord()).isFalse();
                for (int i = texts.size() - 1; i >= 0; i--) {
                    in.seek(pointers.get(i));
                    assertHolds(in, texts.get(i));
                }
            }
            memory.verifyEmpty();
        }
    }

    @Property(seed = "2", tries = 60)
    void recordsComeBackFromAFile(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        List<String> texts = texts(random);
        try (TempFiles files = new TempFiles()) {
            TempFile file = files.create();
            FileOutputView out = new FileOutputView(file, random.nextInt(PAGE));
            for (String text : texts) {
                write(out, text, random);
                out.endRecord();
            }
            out.flush();
            FileInputView in = new FileInputView(file);
            for (String text : texts) {
                assertThat(in.nextRecord()).isTrue();
                assertHolds(in, text);
            }
            assertThat(in.nextRecord()).isFalse();
        }
    }

    @Test
    void aChangeToAnyByteOfAFileIsNoticed() throws IOException {
        try (TempFiles files = new TempFiles()) {
            TempFile clean = files.create();
            FileOutputView out = new FileOutputView(clean, PAGE);
            out.beginRecord();
            out.writeString("intact");
            out.endRecord();
            byte[] bytes = new byte[(int) out.flush()];
            for (int changed = 0; changed < bytes.length; changed++) {
                clean.read(0, bytes, 0, bytes.length);
                bytes[changed] ^= 1;
                TempFile damaged = files.create();
                damaged.append(bytes, 0, bytes.length);
                assertThatThrownBy(new FileInputView(damaged)::nextRecord).isInstanceOf(MalformedDataException.class);
            }
        }
    }

    @Test
    void aFullBudgetRefusesTheRecordAndKeepsTheOthers() throws IOException {
        try (MemoryManager memory = MemoryManager.onHeap(PAGE, PAGE);
                PagedOutputView out = new PagedOutputView(memory, "test")) {
            out.beginRecord();
            out.writeInt(1);
            out.endRecord();
            out.beginRecord();
            out.write(new byte[PAGE]);
            assertThatThrownBy(out::endRecord).isInstanceOf(MemoryAllocationException.class);
            out.beginRecord();
            out.writeInt(2);
            out.endRecord();

            PagedInputView in = out.reader();
            assertThat(in.nextRecord() && in.readInt() == 1 && in.nextRecord() && in.readInt() == 2)
                    .isTrue();

            memory.releaseAll("test");
            assertThatThrownBy(out::beginRecord).hasMessageContaining("released");
            assertThatThrownBy(() -> in.seek(0)).hasMessageContaining("released");
        }
    }
}
