package dev.headrace.files.text;

import dev.headrace.datastream.connector.BadInputException;
import dev.headrace.datastream.connector.BadRecordException;
import dev.headrace.datastream.connector.DeadLetter;
import java.io.Closeable;
import java.io.IOException;
import java.nio.CharBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A window that moves over a file's characters, and always holds the whole of the record being read. A format scans
 * {@link #chars} from {@link #next} to {@link #end}. If the record goes on beyond that, it calls {@link #fill}, which
 * moves all three, and scans again. The record last taken is valid until then.
 */
public final class TextWindow implements Closeable {
    /** What a scan answers when the window ends too soon to tell. */
    public static final int MORE = -1;

    private final TextFile file;
    private final long endOffset;
    private final boolean byteAddressable;
    private final List<Finder> finders = new ArrayList<>();
    private final Finder lineFeeds = finder("\n");
    private final Finder returns = finder("\r");
    private Decoding decoding;
    private @Nullable String searchable;
    private char[] chars = new char[2 * Decoding.CHUNK];
    private int next;
    private int end;
    private boolean exhausted;
    private long charsDecoded;
    private Place origin = Place.START;
    private long linesSinceOrigin;
    private int recordStart;
    private int recordEnd;
    private long recordLine;

    /** At the start of the file. {@code endOffset} lies between two records, or is {@code Long.MAX_VALUE}. */
    public TextWindow(TextFile file, long endOffset) throws IOException {
        this.file = file;
        this.endOffset = endOffset;
        byteAddressable = file.isByteAddressable();
        decoding = new Decoding(file, 0, endOffset);
    }

    public char[] chars() {
        return chars;
    }

    public int next() {
        return next;
    }

    public int end() {
        return end;
    }

    /** Whether nothing follows {@link #end}. */
    public boolean isExhausted() {
        return exhausted;
    }

    /** The most characters of a record. */
    public int limit() {
        return file.limit();
    }

    public boolean reachesEndOfFile() {
        return endOffset == Long.MAX_VALUE;
    }

    /** Reads on. What is held at least doubles, up to the limit, so that scanning it again costs little in all. */
    public void fill() throws IOException {
        int held = end - next;
        // A line end may follow a record of just the limit.
        if (held - 2 > file.limit()) {
            throw tooLong(linesSinceOrigin);
        }
        int wanted = (int) Math.min(2L * held, file.limit() + 3L);
        char[] moved = wanted + Decoding.CHUNK > chars.length ? new char[wanted + Decoding.CHUNK] : chars;
        System.arraycopy(chars, next, moved, 0, held);
        chars = moved;
        CharBuffer target = CharBuffer.wrap(chars, held, chars.length - held);
        do {
            exhausted = !decoding.decodeInto(target);
        } while (!exhausted && target.position() < wanted);
        end = target.position();
        next = charsDecoded == 0 && origin.offset() == 0 && end > 0 && chars[0] == '\uFEFF' ? 1 : 0;
        charsDecoded += end - held;
        searchable = null;
        for (Finder finder : finders) {
            finder.reset();
        }
    }

    /** Made when first needed, since it is a copy of the whole window. */
    String searchable() {
        if (searchable == null) {
            searchable = new String(chars, 0, end);
        }
        return searchable;
    }

    /** To be asked for before the first {@link #fill}. */
    public Finder finder(String wanted) {
        Finder finder = new Finder(wanted, this);
        finders.add(finder);
        return finder;
    }

    /** The index of the first CR or LF from {@code start} on, or {@link #end}. */
    public int lineEnd(int start) {
        return Math.min(lineFeeds.from(start), returns.from(start));
    }

    /** The index after the LF, CRLF or CR at {@code stop}, which may also be the end of the file; or {@link #MORE}. */
    public int afterLineEnd(int stop) {
        if (stop < end && chars[stop] == '\n') {
            return stop + 1;
        }
        if (stop + 1 < end) {
            return chars[stop + 1] == '\n' ? stop + 2 : stop + 1;
        }
        return exhausted ? end : MORE;
    }

    /** Makes a record of what lies before {@code stop}, and moves to {@code after}, past so many line ends. */
    public void take(int stop, int after, int lineEnds) throws IOException {
        if (stop - next > file.limit()) {
            throw tooLong(linesSinceOrigin);
        }
        recordStart = next;
        recordEnd = stop;
        recordLine = linesSinceOrigin;
        skip(after, lineEnds);
    }

    public void skip(int after, int lineEnds) {
        next = after;
        linesSinceOrigin += lineEnds;
    }

    /** The line ends from {@code from} to {@code to}, neither of which may part a CRLF. */
    public int countLineEnds(int from, int to) {
        int count = 0;
        for (int i = from; i < to; i++) {
            count += chars[i] == '\r' || (chars[i] == '\n' && (i == from || chars[i - 1] != '\r')) ? 1 : 0;
        }
        return count;
    }

    public int recordStart() {
        return recordStart;
    }

    public int recordEnd() {
        return recordEnd;
    }

    public String recordText() {
        return searchable == null
                ? new String(chars, recordStart, recordEnd - recordStart)
                : searchable.substring(recordStart, recordEnd);
    }

    /** Throws if the record holds bytes that are not valid in the charset. */
    public void checkBytes() throws IOException {
        if (decoding.hasStandIns() && decoding.firstStandIn(chars, recordStart, recordEnd) < recordEnd) {
            throw badRecord(
                    "",
                    "it is not valid %s; save the file as UTF-8, or give its charset to %s"
                            .formatted(file.charset(), file.charsetSetting()),
                    null);
        }
    }

    /** For the record last taken. {@code part} is empty, or says where in the record, as {@code column 3} does. */
    public BadRecordException badRecord(String part, String reason, @Nullable Throwable cause) throws IOException {
        String position = "line " + lineNumber(recordLine) + (part.isEmpty() ? "" : ", " + part);
        byte[] raw = decoding.bytesOf(chars, recordStart, recordEnd);
        return new BadRecordException(new DeadLetter(file.path(), position, raw, sentence(reason)), cause);
    }

    /** For a fault, seen at the record last taken, that no dead letter can make up for. */
    public BadInputException badFile(String reason) throws IOException {
        return badFile(recordLine, reason);
    }

    private BadInputException badFile(long line, String reason) throws IOException {
        return new BadInputException(file.path() + ", line " + lineNumber(line) + ": " + sentence(reason));
    }

    private static String sentence(String reason) {
        return reason.endsWith(".") ? reason : reason + ".";
    }

    private BadInputException tooLong(long line) throws IOException {
        return badFile(
                line,
                "the record that starts here is longer than %s characters; if it does end, raise the limit with %s"
                        .formatted(file.limit(), file.limitSetting()));
    }

    /** Only a message needs the lines before a part of a file, so they may be counted only now. */
    private long lineNumber(long sinceOrigin) throws IOException {
        if (origin.lines() == Place.UNCOUNTED) {
            origin = new Place(origin.offset(), file.countLinesBefore(origin.offset()), origin.inArray());
        }
        return origin.lines() + sinceOrigin + 1;
    }

    /** How far the file has been decoded, which is somewhat ahead of {@link #place}, and cheap to ask. */
    long bytesDecoded() {
        return decoding.offset();
    }

    long storedOffset() throws IOException {
        return decoding.storedOffset();
    }

    Place place(boolean inArray) {
        long offset = byteAddressable
                ? decoding.offset() - decoding.bytesOf(chars, next, end).length
                : charsDecoded - (end - next);
        return new Place(
                offset,
                origin.lines() == Place.UNCOUNTED ? Place.UNCOUNTED : origin.lines() + linesSinceOrigin,
                inArray);
    }

    /** Moves forward to a place that an earlier reading gave. */
    void jumpTo(Place place) throws IOException {
        if (byteAddressable) {
            decoding.close();
            decoding = new Decoding(file, place.offset(), endOffset);
            next = end;
            exhausted = false;
        } else {
            while (charsDecoded < place.offset() && !exhausted) {
                next = end;
                fill();
            }
            next = end - (int) Math.max(0, charsDecoded - place.offset());
        }
        origin = place;
        linesSinceOrigin = 0;
    }

    @Override
    public void close() throws IOException {
        decoding.close();
    }
}
