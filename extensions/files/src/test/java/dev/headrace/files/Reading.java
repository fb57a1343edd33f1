package dev.headrace.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.headrace.datastream.connector.BadRecordException;
import dev.headrace.datastream.connector.DeadLetter;
import dev.headrace.datastream.connector.ResumableReader;
import dev.headrace.files.sink.Encoder;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;

/** What a format makes of a file, read without a job. Letters name the file {@code input}. */
record Reading<T>(List<T> records, List<DeadLetter> letters) {
    static <T> Reading<T> of(StreamFormat<T> format, String content) throws IOException {
        return of(format, content.getBytes(UTF_8), "", 1, Integer.MAX_VALUE);
    }

    /** Closes the reader and resumes from its remainder after every {@code stride} records. */
    static <T> Reading<T> of(StreamFormat<T> format, byte[] content, String suffix, int parts, int stride)
            throws IOException {
        java.nio.file.Path file = Files.write(Files.createTempFile("input", ".txt" + suffix), content);
        try {
            FileSource<T> source = FileSource.forRecordStreamFormat(format, file)
                    .splitLargeFiles()
                    .build();
            List<FileSourceSplit> splits = source.listSplits(parts);
            if (splits.size() != parts) {
                throw new AssertionError("The file was not divided into " + parts + ": " + splits);
            }
            Reading<T> reading = new Reading<>(new ArrayList<>(), new ArrayList<>());
            for (FileSourceSplit split : splits) {
                reading.addAll(source, split, stride);
            }
            return reading;
        } finally {
            Files.delete(file);
        }
    }

    private void addAll(FileSource<T> source, FileSourceSplit split, int stride) throws IOException {
        boolean more = true;
        for (FileSourceSplit left = split; more; ) {
            try (ResumableReader<T, FileSourceSplit> reader = source.open(left)) {
                for (int i = 0; i < stride && more; i++) {
                    more = addNext(reader);
                }
                left = reader.remainder();
            }
        }
    }

    private boolean addNext(ResumableReader<T, FileSourceSplit> reader) throws IOException {
        try {
            return reader.advance() && records.add(reader.current());
        } catch (BadRecordException e) {
            DeadLetter letter = e.getDeadLetter();
            return letters.add(new DeadLetter("input", letter.position(), letter.raw(), letter.cause()));
        } catch (IOException | RuntimeException e) {
            throw e;
        } catch (Exception e) {
            throw new AssertionError(e);
        }
    }

    static <T> String written(Encoder<T> encoder, List<T> records) throws IOException {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        encoder.beginFile(file);
        for (T record : records) {
            encoder.encode(record, file);
        }
        return file.toString(UTF_8);
    }

    /** The records, where there must be no bad one. */
    List<T> clean() {
        if (!letters.isEmpty()) {
            throw new AssertionError(letters.toString());
        }
        return records;
    }
}
