package dev.headrace.rocksdb.state;

import dev.headrace.datastream.spi.state.Layouts;
import dev.headrace.datastream.spi.state.StateCodec;
import dev.headrace.datastream.spi.state.StateLayout;
import dev.headrace.memory.DataInputView;
import dev.headrace.memory.DataOutputSerializer;
import dev.headrace.memory.DataOutputView;
import dev.headrace.rocksdb.store.Cells;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * Stores the records of a window as any list is stored, except that those of a long one are left out and go to {@link
 * Pages}. So adding a record to a window that was evicted does not cost more the more records it has.
 */
final class PagingCodec implements StateCodec<List<Object>> {
    private final Cells cells;
    private final StateCodec<Object> elements;
    private final DataOutputSerializer page = new DataOutputSerializer(2 * Pages.BYTES);

    private PagingCodec(Cells cells, StateCodec<Object> elements) {
        this.cells = cells;
        this.elements = elements;
    }

    static StateLayout<List<Object>> layout(Cells cells) {
        return new StateLayout<>() {
            @Override
            public String id() {
                return Layouts.LIST.id();
            }

            @Override
            public StateCodec<List<Object>> codec(List<StateCodec<Object>> parts) {
                return new PagingCodec(cells, parts.get(0));
            }
        };
    }

    @Override
    public void write(List<Object> list, DataOutputView target) throws IOException {
        target.writeVarInt(list.size());
        PagedList<Object> paged = list instanceof PagedList<Object> known ? known : null;
        List<Object> newer = paged == null ? list : paged.newer();
        if (cells.overflows().isMeasuring()) {
            for (Object element : newer) {
                elements.write(element, target);
            }
            return;
        }
        Pages pages = paged == null ? Pages.NONE : paged.pages();
        int inPage = 0;
        page.clear();
        for (Object element : newer) {
            elements.write(element, page);
            inPage++;
            if (page.length() >= Pages.BYTES) {
                pages = pages.append(cells, page, inPage);
                inPage = 0;
            }
        }
        pages.writeReference(cells);
        target.write(page.getSharedBuffer(), 0, page.length());
        if (paged != null && inPage < newer.size()) {
            paged.repage(pages, new ArrayList<>(newer.subList(newer.size() - inPage, newer.size())));
        }
    }

    @Override
    public List<Object> read(DataInputView source) throws IOException {
        int size = source.readVarInt();
        Pages pages = Pages.of(cells.overflows().readHere());
        List<Object> newer = new ArrayList<>();
        while (newer.size() < size - pages.elements()) {
            newer.add(elements.read(source));
        }
        return new PagedList<>(cells, elements, pages, newer);
    }
}
