package dev.headrace.memory.sort;

import dev.headrace.memory.DataInputView;
import dev.headrace.memory.TempFile;
import dev.headrace.memory.paged.FileInputView;
import dev.headrace.memory.paged.FileOutputView;
import java.io.IOException;

/** Sorted records between two positions of a file. */
record SpilledRun(TempFile file, long start, long end) {
    /** Appends all the records to the file. */
    static SpilledRun write(SortedRecords records, TempFile file, int blockSize) throws IOException {
        long start = file.size();
        FileOutputView out = new FileOutputView(file, blockSize);
        while (records.next()) {
            DataInputView record = records.record;
            int length = record.available();
            out.beginRecord();
            SortedRecords.write(out, records.prefix, records.secondPrefix, record.array(), record.take(length), length);
            out.endRecord();
        }
        return new SpilledRun(file, start, out.flush());
    }

    SortedRecords read() {
        FileInputView in = new FileInputView(file, start, end);
        return new SortedRecords(in) {
            @Override
            public boolean next() throws IOException {
                if (!in.nextRecord()) {
                    return false;
                }
                readKey();
                return true;
            }
        };
    }
}
