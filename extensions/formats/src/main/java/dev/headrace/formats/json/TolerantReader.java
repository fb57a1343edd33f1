package dev.headrace.formats.json;

import dev.headrace.formats.text.Records;
import dev.headrace.formats.text.TextWindow;
import dev.headrace.formats.values.ReadRules;
import dev.headrace.formats.values.RecordSlots;
import dev.headrace.types.InvalidTypesException;
import dev.headrace.types.TypeInformation;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.StandardCharsets;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.DatabindException;

/** Reads by our rules for names and values. */
public final class TolerantReader<T> extends JsonReader<T> {
    private final Binding binding;
    private final Parsing messages;
    private final CharsetDecoder decoder = StandardCharsets.UTF_8.newDecoder();
    private final CharBuffer chars = CharBuffer.allocate(1 << 13);

    /** For slots that each hold a value of one {@code Kind}. */
    TolerantReader(RecordSlots<T> flat, ReadRules rules) {
        this(Binding.Flat.of(flat, rules));
    }

    TolerantReader(TypeInformation<T> type, ReadRules rules) {
        this(new Binding.Mapped(type, rules, Medium.FILE));
    }

    /** The properties that Jackson reads, for the cells of a table to fill. */
    public static <T> RecordSlots<T> columnsOf(TypeInformation<T> type, ReadRules rules) {
        return new TolerantReader<T>(new Binding.Mapped(type, rules, Medium.TABLE)).slots();
    }

    private TolerantReader(Binding binding) {
        this.binding = binding;
        messages = new Parsing(binding);
    }

    @Override
    @SuppressWarnings("unchecked")
    public RecordSlots<T> slots() {
        KeyedObjects objects = binding.objects();
        if (objects == null) {
            throw new InvalidTypesException("Names cannot be matched to the type's fields. Use a record or a POJO whose"
                    + " fields are set one by one, and not by a builder, an any-setter or unwrapping.");
        }
        return (RecordSlots<T>) objects.slots();
    }

    @Override
    @SuppressWarnings("unchecked")
    public T read(byte[] message) throws IOException {
        CharBuffer json = message.length <= chars.capacity() ? chars.clear() : CharBuffer.allocate(message.length);
        if (decoder.decode(ByteBuffer.wrap(message), json, true).isError()) {
            throw new IOException("The message is not valid JSON: it is not UTF-8.");
        }
        try {
            return (T) messages.read(trimmed(json.flip()));
        } catch (DatabindException e) {
            String place = Mismatch.placeOf(e);
            throw new IOException(
                    (place.isEmpty() ? "The message cannot be read" : place) + ": " + Mismatch.reasonOf(e), e);
        } catch (JacksonException e) {
            throw new IOException("The message is not valid JSON: " + Mismatch.reasonOf(e), e);
        }
    }

    private static CharBuffer trimmed(CharBuffer json) {
        char[] all = json.array();
        int end = json.limit();
        while (end > 0 && (all[end - 1] == '\n' || all[end - 1] == '\r' || all[end - 1] == ' ')) {
            end--;
        }
        return json.limit(end).position(end > 0 && all[0] == '\uFEFF' ? 1 : 0);
    }

    @Override
    public Records<T> records(TextWindow window) {
        Parsing objects = new Parsing(binding);
        return new JsonRecords<>(window) {
            @Override
            @SuppressWarnings("unchecked")
            T bindObject() throws IOException {
                try {
                    return (T) objects.read(text.decode());
                } catch (DatabindException e) {
                    throw text.badRecord(Mismatch.placeOf(e), Mismatch.reasonOf(e), e.getCause());
                } catch (JacksonException e) {
                    throw malformed(e);
                }
            }
        };
    }
}
