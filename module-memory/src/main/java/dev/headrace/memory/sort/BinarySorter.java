package dev.headrace.memory.sort;

import dev.headrace.memory.MemoryAllocationException;
import dev.headrace.memory.MemoryManager;
import dev.headrace.memory.TempFile;
import dev.headrace.memory.TempFiles;
import dev.headrace.memory.jit.OutOfLine;
import dev.headrace.memory.paged.FileOutputView;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Sorts serialized records, however many, within a fixed budget. Records are ordered by a 64-bit prefix, then by an
 * optional second one, both unsigned (see {@link KeyPrefix}), then by an optional {@link TieBreaker}. The sort is stable.
 *
 * <p>Records stay where they were written, in pages; what moves is an index of prefix and pointer. When the budget is
 * full, the sorter writes a sorted run to a temporary file, and it merges the runs in the end.
 *
 * <p><b>Ownership:</b> the sorter holds its budget and its files until it is closed. <b>Thread:</b> one at a time.
 */
public final class BinarySorter implements AutoCloseable {
    public static final int MAX_RECORD_LENGTH = (1 << 30) - 64;

    private static final int FEWEST_PAGES = 4;
    private static final int LARGEST_BLOCK = 128 * 1024;

    private final MemoryManager memory;
    private final TempFiles files;
    private final @Nullable TieBreaker tieBreaker;
    private final HeldRecords buffer;
    private final int blockSize;
    private final List<TempFile> openFiles = new ArrayList<>();
    private final List<SpilledRun> runs = new ArrayList<>();
    private int longestRecord;
    private boolean adding = true;

    /** A sorter for which the prefixes are the whole key. It books {@code budget} bytes, at least four pages, to {@code owner}. */
    public BinarySorter(MemoryManager memory, Object owner, long budget, TempFiles files)
            throws MemoryAllocationException {
        this(memory, owner, budget, files, null);
    }

    public BinarySorter(
            MemoryManager memory, Object owner, long budget, TempFiles files, @Nullable TieBreaker tieBreaker)
            throws MemoryAllocationException {
        if (budget < (long) FEWEST_PAGES * memory.pageSize()) {
            throw new IllegalArgumentException("%s needs at least %d bytes to sort in, not %d."
                    .formatted(owner, (long) FEWEST_PAGES * memory.pageSize(), budget));
        }
        this.memory = memory.split(owner, budget);
        this.files = files;
        this.tieBreaker = tieBreaker;
        blockSize = (int) Math.min(LARGEST_BLOCK, budget / 32);
        this.memory.reserve("the block being spilled", blockSize);
        buffer = new HeldRecords(this.memory, "the records being sorted");
    }

    /** Copies a record. */
    public void add(long prefix, byte[] bytes, int offset, int length) throws IOException {
        add(prefix, 0, bytes, offset, length);
    }

    /** Copies a record. A second prefix of zero costs nothing. */
    public void add(long prefix, long secondPrefix, byte[] bytes, int offset, int length) throws IOException {
        Objects.checkFromIndexSize(offset, length, bytes.length);
        if (!adding || length > longestRecord) {
            admit(length);
        }
        if (!buffer.tryAdd(prefix, secondPrefix, bytes, offset, length)) {
            spillAndAdd(prefix, secondPrefix, bytes, offset, length);
        }
    }

    @OutOfLine
    private void admit(int length) throws IOException {
        requireAdding();
        if (length > MAX_RECORD_LENGTH) {
            throw new IOException("A record of " + length + " bytes is over the limit of 1 GiB; split it.");
        }
        longestRecord = length;
    }

    private void requireAdding() {
        if (!adding) {
            throw new IllegalStateException("This sorter has sorted, or is closed; make a new one.");
        }
    }

    @OutOfLine
    private void spillAndAdd(long prefix, long secondPrefix, byte[] bytes, int offset, int length) throws IOException {
        spill();
        if (!buffer.tryAdd(prefix, secondPrefix, bytes, offset, length)) {
            // A record larger than the budget is a run by itself.
            buffer.clear();
            TempFile file = spillFile();
            long start = file.size();
            FileOutputView out = new FileOutputView(file, blockSize);
            out.beginRecord();
            SortedRecords.write(out, prefix, secondPrefix, bytes, offset, length);
            out.endRecord();
            runs.add(new SpilledRun(file, start, out.flush()));
        }
    }

    private void spill() throws IOException {
        if (!buffer.isEmpty()) {
            runs.add(SpilledRun.write(buffer.sort(tieBreaker), spillFile(), blockSize));
        }
        buffer.clear();
    }

    private TempFile spillFile() throws IOException {
        if (openFiles.isEmpty()) {
            openFiles.add(files.create());
        }
        return openFiles.get(openFiles.size() - 1);
    }

    /** Ends the input. The cursor is valid until the sorter is closed. */
    public SortedRecords sort() throws IOException {
        requireAdding();
        adding = false;
        if (runs.isEmpty()) {
            return buffer.sort(tieBreaker);
        }
        // A reader holds one block, or one record if that is longer, and a little more.
        long perRun = Math.max(blockSize, longestRecord + 2L * SortedRecords.LONGEST_KEY) * 17 / 16;
        if (!memory.tryReserve("the runs being merged", runs.size() * perRun)) {
            spill();
            int width = (int) Math.max(2, Math.min(Integer.MAX_VALUE, memory.available() / perRun));
            memory.reserve("the runs being merged", Math.min(memory.available(), runs.size() * perRun));
            while (runs.size() > width) {
                mergePass(width);
            }
        }
        List<SortedRecords> sources = open(runs);
        sources.add(buffer.sort(tieBreaker));
        return new MergedRecords(sources, tieBreaker);
    }

    /** Merges neighbours only, which keeps the sort stable. */
    private void mergePass(int width) throws IOException {
        List<SpilledRun> inputs = List.copyOf(runs);
        runs.clear();
        openFiles.add(files.create());
        for (int from = 0; from < inputs.size(); from += width) {
            List<SpilledRun> group = inputs.subList(from, Math.min(inputs.size(), from + width));
            runs.add(SpilledRun.write(new MergedRecords(open(group), tieBreaker), spillFile(), blockSize));
        }
        openFiles.remove(0).close();
    }

    private static List<SortedRecords> open(List<SpilledRun> runs) {
        List<SortedRecords> readers = new ArrayList<>();
        for (SpilledRun run : runs) {
            readers.add(run.read());
        }
        return readers;
    }

    @Override
    public void close() {
        adding = false;
        buffer.clear();
        memory.close();
        openFiles.forEach(TempFile::close);
    }
}
