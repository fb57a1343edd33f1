package dev.headrace.datastream.spi.backend.format;

import dev.headrace.datastream.spi.snapshot.ListPart;
import dev.headrace.datastream.spi.snapshot.StateHeader;
import dev.headrace.datastream.spi.state.Marks;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;

/** The {@link Marks} of every back end. */
public final class StoredMarks implements Marks {
    private final List<ListPart> restored;
    private final Map<String, LongSupplier> kept = new LinkedHashMap<>();

    public StoredMarks(List<ListPart> restored) {
        this.restored = restored;
    }

    @Override
    public void keep(String name, LongSupplier number) {
        kept.put(name, number);
    }

    @Override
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

    public void addTo(List<ListPart> parts) {
        kept.forEach((name, number) -> parts.add(part(name, number.getAsLong(), ListPart.Distribution.UNION)));
    }

    /** One mark, as a snapshot holds it. */
    public static ListPart part(String name, long number, ListPart.Distribution distribution) {
        StateHeader header = new StateHeader(name, StateKind.MARK.word(), "long", new byte[0]);
        byte[] bytes = ByteBuffer.allocate(Long.BYTES).putLong(number).array();
        return new ListPart(header, distribution, List.of(bytes));
    }
}
