package dev.headrace.rocksdb.state;

import dev.headrace.datastream.spi.state.StateCodec;
import dev.headrace.memory.DataInputDeserializer;
import dev.headrace.rocksdb.store.Cells;
import dev.headrace.rocksdb.store.Disk;
import dev.headrace.rocksdb.store.DiskKeys;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Spliterator;
import java.util.Spliterators;

/**
 * A list whose older elements are on disk. Adding at the end and iterating leave them there. Anything else that needs
 * them brings them all to the heap, after which it is a list like any other.
 */
final class PagedList<T> extends AbstractList<T> {
    private final Cells cells;
    private final StateCodec<T> codec;
    private Pages pages;
    private List<T> newer;

    PagedList(Cells cells, StateCodec<T> codec, Pages pages, List<T> newer) {
        this.cells = cells;
        this.codec = codec;
        this.pages = pages;
        this.newer = newer;
    }

    Pages pages() {
        return pages;
    }

    List<T> newer() {
        return newer;
    }

    /** The same elements, of which more are on disk. An iteration that is under way goes on with the old parts. */
    void repage(Pages morePages, List<T> rest) {
        pages = morePages;
        newer = rest;
    }

    private List<T> onHeap() {
        if (pages.count() > 0) {
            List<T> all = new ArrayList<>(size());
            iterator().forEachRemaining(all::add);
            repage(Pages.NONE, all);
        }
        return newer;
    }

    @Override
    public int size() {
        return pages.elements() + newer.size();
    }

    @Override
    public boolean add(T element) {
        return newer.add(element);
    }

    @Override
    public T get(int index) {
        return onHeap().get(index);
    }

    @Override
    public T set(int index, T element) {
        return onHeap().set(index, element);
    }

    @Override
    public void add(int index, T element) {
        onHeap().add(index, element);
    }

    @Override
    public T remove(int index) {
        return onHeap().remove(index);
    }

    @Override
    protected void removeRange(int from, int to) {
        onHeap().subList(from, to).clear();
    }

    @Override
    public Iterator<T> iterator() {
        return new Reader();
    }

    @Override
    public Spliterator<T> spliterator() {
        return Spliterators.spliterator(this, Spliterator.ORDERED);
    }

    private final class Reader implements Iterator<T> {
        private final DataInputDeserializer page = new DataInputDeserializer();
        private Pages older = pages;
        private List<T> rest = newer;
        private int end = size();
        private int index;
        private long nextPage;
        private Iterator<Disk.Entry> fetched = Collections.emptyIterator();
        private boolean removable;

        @Override
        public boolean hasNext() {
            return index < end;
        }

        @Override
        public T next() {
            if (!hasNext()) {
                throw new NoSuchElementException();
            }
            removable = true;
            return index++ < older.elements() ? nextOnDisk() : rest.get(index - 1 - older.elements());
        }

        private T nextOnDisk() {
            if (page.available() == 0) {
                page.setBuffer(fetchPage());
            }
            try {
                return codec.read(page);
            } catch (IOException e) {
                throw new UncheckedIOException("Cannot read an element of a list in the state: " + e.getMessage(), e);
            }
        }

        private byte[] fetchPage() {
            if (!fetched.hasNext()) {
                fetched = cells.disk()
                        .read(DiskKeys.numbered(older.range(), nextPage))
                        .entries()
                        .iterator();
            }
            if (!fetched.hasNext()) {
                throw new IllegalStateException(
                        "The elements of a list state or window were used after that had been cleared. Copy them if you need them beyond the call in which you got them.");
            }
            nextPage++;
            return fetched.next().value();
        }

        @Override
        public void remove() {
            if (!removable) {
                throw new IllegalStateException("Call remove() once after next().");
            }
            removable = false;
            rest = onHeap();
            older = Pages.NONE;
            rest.remove(--index);
            end--;
        }
    }
}
