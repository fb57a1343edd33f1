package dev.headrace.datastream.runtime.state;

import dev.headrace.datastream.runtime.snapshot.ListPart;
import dev.headrace.datastream.runtime.snapshot.StateHeader;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;

/** Numbers that an operator holds in fields, such as its watermark. A restore shows each subtask those of all. */
public final class Marks {
    private final List<ListPart> restored;
    private final Map<String, LongSupplier> kept = new LinkedHashMap<>();

    Marks(List<ListPart> restored) {
        this.restored = restored;
    }

    /** Has the number put into every snapshot. */
    public void keep(String name, LongSupplier number) {
        kept.put(name, number);
    }

    /** What the former subtasks kept, ascending; nothing on a fresh start. */
    public long[] restored(String name) {
        List<byte[]> elements = new ArrayList<>();
        for (ListPart part : restored) {
            if (part.header().name().equals(name) && StateKind.of(part.header()) == StateKind.MARK) {
                elements.addAll(part.elements());
            }
        }
        long[] numbers = new long[elements.size()];
        for (int i = 0; i < numbers.length; i++) {
            numbers[i] = ByteBuffer.wrap(elements.get(i)).getLong();
        }
        Arrays.sort(numbers);
        return numbers;
    }

    /** The greatest that a former subtask kept. */
    public long highest(String name, long otherwise) {
        long[] numbers = restored(name);
        return numbers.length == 0 ? otherwise : numbers[numbers.length - 1];
    }

    void addTo(List<ListPart> parts) {
        for (Map.Entry<String, LongSupplier> mark : kept.entrySet()) {
            byte[] number = ByteBuffer.allocate(Long.BYTES)
                    .putLong(mark.getValue().getAsLong())
                    .array();
            StateHeader header = new StateHeader(mark.getKey(), StateKind.MARK.word(), "long", new byte[0]);
            parts.add(new ListPart(header, ListPart.Distribution.UNION, List.of(number)));
        }
    }
}
