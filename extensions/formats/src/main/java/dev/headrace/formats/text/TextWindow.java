package dev.headrace.formats.text;

import dev.headrace.datastream.connector.BadInputException;
import dev.headrace.datastream.connector.BadRecordException;
import dev.headrace.datastream.connector.DeadLetter;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.CharBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A window that moves over an input's bytes, and always holds the whole of the record being read. A format scans
 * {@link #bytes} from {@link #next} to {@link #end}. If the record goes on beyond that, it calls {@link #fill}, which
 * moves all three, and scans again. The record last taken is valid until then.
 */
public final class TextWindow implements Closeable {
    /** What a scan answers when the window ends too soon to tell. */
    public static final int MORE = -1;

    private static final int CHUNK = 1 << 15;
    // For whole words, and for the bytes of an invalid character.
    private static final int SLACK = 2 * Long.BYTES;
    private static final int LARGEST = Integer.MAX_VALUE - 2 * CHUNK;

    private final Input input;
    private final TextSettings settings;
    private final long endOffset;
    private final Decoding decoding;
    private final byte[] byteOrderMark;
    private byte[] bytes = new byte[2 * CHUNK];
    // That of the first byte.
    private long offset;
    private int next;
    private int end;
    private boolean exhausted;
    private Place origin = Place.START;
    private long linesSinceOrigin;
    private int recordStart;
    private int recordEnd;
    private long recordLine;

    /** At the start of the input. {@code endOffset} lies between two records, or is {@code Long.MAX_VALUE}. */
    public TextWindow(Input input, TextSettings settings, long endOffset) throws IOException {
        this.input = input;
        this.settings = settings;
        this.endOffset = endOffset;
        decoding = settings.isByteAddressable()
                ? new ByteDecoding(input, settings.charset())
                : new CharDecoding(input, settings.charset());
        byteOrderMark = bytesOf('\uFEFF');
    }

    /** How {@link #bytes} shows a character, or none if it never does. To be asked before the first {@link #fill}. */
    public byte[] bytesOf(char wanted) {
        return decoding.bytesOf(wanted);
    }

    public byte[] bytes() {
        return bytes;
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

    public boolean reachesEndOfInput() {
        return endOffset == Long.MAX_VALUE;
    }

    /** Reads on. What is held at least doubles, so that scanning it again costs little in all. */
    public void fill() throws IOException {
        int held = end - next;
        // A line end may follow a record of just the limit.
        if (isTooLong(next, end - 2) || held >= LARGEST) {
            throw tooLong();
        }
        int wanted = (int) Math.min(Math.max(2L * held, byteOrderMark.length), LARGEST);
        byte[] moved = wanted + CHUNK > bytes.length ? new byte[wanted + CHUNK] : bytes;
        System.arraycopy(bytes, next, moved, 0, held);
        decoding.moved(moved, next, held);
        bytes = moved;
        offset += next;
        end = held;
        do {
            int room = (int) Math.min(Math.min(bytes.length - SLACK - end, CHUNK), endOffset - offset - end);
            int count = room <= 0 ? -1 : decoding.read(end, room);
            exhausted = count < 0;
            end += Math.max(0, count);
        } while (!exhausted && end < wanted);
        next = offset == 0 ? afterByteOrderMark(0) : 0;
    }

    /** Whether these bytes of a character start at the index. */
    public boolean holds(int index, byte[] character) {
        int after = index + character.length;
        return after > index
                && index >= 0
                && after <= end
                && bytes[index] == character[0]
                && (character.length == 1 || Arrays.equals(bytes, index, after, character, 0, character.length));
    }

    /** {@code index} itself, unless a byte-order mark starts there. */
    public int afterByteOrderMark(int index) {
        return holds(index, byteOrderMark) ? index + byteOrderMark.length : index;
    }

    /** The index of the first CR or LF from {@code start} on, or {@link #end}. */
    public int lineEnd(int start) {
        return Bytes.indexOf(bytes, start, end, '\n', '\r', '\r');
    }

    /** As {@link #lineEnd}, unless a quote comes first. */
    public int quoteOrLineEnd(int start) {
        return Bytes.indexOf(bytes, start, end, '\n', '\r', '"');
    }

    /** The index after the LF, CRLF or CR at {@code stop}, which may also be the end of the input; or {@link #MORE}. */
    public int afterLineEnd(int stop) {
        if (stop < end && bytes[stop] == '\n') {
            return stop + 1;
        }
        if (stop + 1 < end) {
            return bytes[stop + 1] == '\n' ? stop + 2 : stop + 1;
        }
        return exhausted ? end : MORE;
    }

    /** The line ends from {@code from} to {@code to}, neither of which may part a CRLF. */
    public int countLineEnds(int from, int to) {
        return Bytes.countLineEnds(bytes, from, to, (byte) 0);
    }

    /** Whether these bytes hold more characters than a record may. */
    public boolean isTooLong(int from, int to) {
        return to - from > settings.limit() && decoding.countChars(from, to) > settings.limit();
    }

    /** Makes a record of what lies before {@code stop}, and moves to {@code after}, past so many line ends. */
    public void take(int stop, int after, int lineEnds) throws IOException {
        if (isTooLong(next, stop)) {
            throw tooLong();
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

    public int recordStart() {
        return recordStart;
    }

    public int recordEnd() {
        return recordEnd;
    }

    /** The characters of the record last taken, valid until the next call. Throws if its bytes are not valid. */
    public CharBuffer decode() throws IOException {
        CharBuffer record = decoding.decode(recordStart, recordEnd, end);
        if (record == null) {
            throw badRecord(
                    "",
                    "it is not valid %s; save the file as UTF-8, or give its charset to %s"
                            .formatted(settings.charset(), settings.charsetSetting()),
                    null);
        }
        return record;
    }

    /** Of the record last taken. Throws if its bytes are not valid. */
    public String recordText() throws IOException {
        return decode().toString();
    }

    /** For the record last taken. {@code part} is empty, or says where in the record, as {@code column 3} does. */
    public BadRecordException badRecord(String part, String reason, @Nullable Throwable cause) throws IOException {
        String position = "line " + lineNumber(recordLine) + (part.isEmpty() ? "" : ", " + part);
        byte[] raw = decoding.stored(recordStart, recordEnd, offset + recordStart);
        return new BadRecordException(new DeadLetter(input.name(), position, raw, sentence(reason)), cause);
    }

    /** For a fault, seen at the record last taken, that no dead letter can make up for. */
    public BadInputException badInput(String reason) throws IOException {
        return badInput(recordLine, reason);
    }

    private BadInputException badInput(long line, String reason) throws IOException {
        return new BadInputException(input.name() + ", line " + lineNumber(line) + ": " + sentence(reason));
    }

    private static String sentence(String reason) {
        return reason.endsWith(".") ? reason : reason + ".";
    }

    private BadInputException tooLong() throws IOException {
        return badInput(
                linesSinceOrigin,
                "the record that starts here is longer than %s characters; if it does end, raise the limit with %s"
                        .formatted(settings.limit(), settings.limitSetting()));
    }

    /** Only a message needs the lines before a part of a file, so they may be counted only now. */
    private long lineNumber(long sinceOrigin) throws IOException {
        if (origin.lines() == Place.UNCOUNTED) {
            try (InputStream before = input.open(0)) {
                origin = new Place(origin.offset(), Bytes.countLineEnds(before, origin.offset()), origin.inArray());
            }
        }
        return origin.lines() + sinceOrigin + 1;
    }

    long offset() {
        return offset + next;
    }

    Input input() {
        return input;
    }

    Place place(boolean inArray) {
        long lines = origin.lines() == Place.UNCOUNTED ? Place.UNCOUNTED : origin.lines() + linesSinceOrigin;
        return new Place(offset(), lines, inArray);
    }

    /** Moves forward to a place that an earlier reading gave. */
    void jumpTo(Place place) throws IOException {
        if (place.offset() > offset + end) {
            decoding.jumpTo(place.offset());
            offset = place.offset() - end;
        }
        next = (int) (place.offset() - offset);
        origin = place;
        linesSinceOrigin = 0;
    }

    @Override
    public void close() throws IOException {
        decoding.close();
    }
}
