package dev.headrace.rocksdb.state;

import dev.headrace.datastream.spi.state.StateCodec;
import dev.headrace.memory.DataInputDeserializer;
import dev.headrace.memory.DataInputView;
import dev.headrace.memory.DataOutputSerializer;
import dev.headrace.memory.DataOutputView;
import dev.headrace.rocksdb.store.Cells;
import dev.headrace.rocksdb.store.Weighed;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** One key's list state: its newest elements as bytes, and the pages of the others. */
final class ListHead implements Weighed {
    private static final int OWN_WEIGHT = 112;

    private Pages pages = Pages.NONE;
    private DataOutputSerializer newer = new DataOutputSerializer(0);
    private int newerCount;

    void add(Cells cells, DataOutputSerializer element) throws IOException {
        newer.write(element.getSharedBuffer(), 0, element.length());
        newerCount++;
        if (newer.length() >= Pages.BYTES) {
            pages = pages.append(cells, newer, newerCount);
            newer = new DataOutputSerializer(0);
            newerCount = 0;
        }
    }

    /** Copies of the elements that it has now. */
    <T> List<T> elements(Cells cells, StateBytes<T> bytes) {
        DataInputView source = new DataInputDeserializer(newer.getSharedBuffer(), 0, newer.length());
        List<T> elements = new ArrayList<>(newerCount);
        while (elements.size() < newerCount) {
            elements.add(bytes.read(source));
        }
        return pages.count() == 0 ? elements : new PagedList<>(cells, bytes.codec(), pages, elements);
    }

    @Override
    public int weight() {
        return OWN_WEIGHT + newer.getSharedBuffer().length;
    }

    /** The number of newer elements, then those. */
    record Codec(Cells cells) implements StateCodec<Object> {
        @Override
        public void write(Object value, DataOutputView target) throws IOException {
            ListHead head = (ListHead) value;
            target.writeVarInt(head.newerCount);
            head.pages.writeReference(cells);
            target.write(head.newer.getSharedBuffer(), 0, head.newer.length());
        }

        @Override
        public Object read(DataInputView source) throws IOException {
            ListHead head = new ListHead();
            head.newerCount = source.readVarInt();
            head.pages = Pages.of(cells.overflows().readHere());
            head.newer.write(source, source.available());
            return head;
        }
    }
}
