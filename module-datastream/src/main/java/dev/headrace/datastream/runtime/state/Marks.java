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
        kept.forEach((name, number) -> parts.add(part(name, number.getAsLong(), ListPart.Distribution.UNION)));
    }

    /** One mark, as a snapshot holds it. */
    public static ListPart part(String name, long number, ListPart.Distribution distribution) {
        StateHeader header = new StateHeader(name, StateKind.MARK.word(), "long", new byte[0]);
        byte[] bytes = ByteBuffer.allocate(Long.BYTES).putLong(number).array();
        return new ListPart(header, distribution, List.of(bytes));
    }
}
