package dev.headrace.flink.state;

import dev.headrace.datastream.spi.snapshot.ListPart;
import dev.headrace.datastream.spi.snapshot.ListPart.Distribution;
import dev.headrace.datastream.spi.snapshot.StateHeader;
import dev.headrace.flink.types.SizedBytes;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.api.common.state.BroadcastState;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.api.common.state.MapStateDescriptor;
import org.apache.flink.api.common.state.OperatorStateStore;
import org.apache.flink.api.common.typeutils.base.IntSerializer;
import org.apache.flink.api.common.typeutils.base.array.BytePrimitiveArraySerializer;

/**
 * An operator's lists as Flink's operator state of the same distribution. An element of Flink's is a piece: the
 * {@link Blocks} of a header and some of our elements.
 */
public final class StoredLists {
    // A longer list is dealt out in runs, since each piece repeats the header.
    private static final int MOST_PIECES = 1024;

    private final OperatorStateStore store;

    StoredLists(OperatorStateStore store) {
        this.store = store;
    }

    List<ListPart> read() throws Exception {
        List<ListPart> parts = new ArrayList<>();
        for (String name : List.copyOf(store.getRegisteredStateNames())) {
            for (byte[] piece : list(name).get()) {
                parts.add(decode(piece, distributionOf(name)));
            }
        }
        for (String name : List.copyOf(store.getRegisteredBroadcastStateNames())) {
            for (int i = 0; broadcast(name).contains(i); i++) {
                parts.add(decode(broadcast(name).get(i), Distribution.BROADCAST));
            }
        }
        return parts;
    }

    void replaceWith(List<ListPart> parts) throws Exception {
        for (String name : List.copyOf(store.getRegisteredStateNames())) {
            list(name).clear();
        }
        for (String name : List.copyOf(store.getRegisteredBroadcastStateNames())) {
            broadcast(name).clear();
        }
        for (ListPart part : parts) {
            add(part);
        }
    }

    private void add(ListPart part) throws Exception {
        String name = part.distribution() + " " + part.header().name();
        List<byte[]> elements = part.elements();
        if (part.distribution() == Distribution.BROADCAST) {
            int free = 0;
            while (broadcast(name).contains(free)) {
                free++;
            }
            broadcast(name).put(free, encode(part.header(), elements));
            return;
        }
        long size = elements.size();
        long pieces = part.distribution() == Distribution.UNION ? 1 : Math.max(1, Math.min(MOST_PIECES, size));
        ListState<byte[]> list = list(name);
        for (long i = 0; i < pieces; i++) {
            list.add(encode(
                    part.header(), elements.subList((int) (i * size / pieces), (int) ((i + 1) * size / pieces))));
        }
    }

    private static Distribution distributionOf(String name) {
        return name.startsWith(Distribution.UNION + " ") ? Distribution.UNION : Distribution.SPLIT;
    }

    private ListState<byte[]> list(String name) throws Exception {
        var descriptor = new ListStateDescriptor<>(name, BytePrimitiveArraySerializer.INSTANCE);
        return distributionOf(name) == Distribution.UNION
                ? store.getUnionListState(descriptor)
                : store.getListState(descriptor);
    }

    private BroadcastState<Integer, byte[]> broadcast(String name) throws Exception {
        return store.getBroadcastState(
                new MapStateDescriptor<>(name, IntSerializer.INSTANCE, BytePrimitiveArraySerializer.INSTANCE));
    }

    public static byte[] encode(StateHeader header, List<byte[]> elements) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (DataOutputStream target = Blocks.writeTo(new DataOutputStream(bytes))) {
            Blocks.writeHeader(header, target);
            target.writeInt(elements.size());
            for (byte[] element : elements) {
                SizedBytes.write(element, element.length, target);
            }
        }
        return bytes.toByteArray();
    }

    public static ListPart decode(byte[] piece, Distribution distribution) throws IOException {
        try (DataInputStream source = Blocks.readFrom(new DataInputStream(new ByteArrayInputStream(piece)))) {
            StateHeader header = Blocks.readHeader(source);
            List<byte[]> elements = new ArrayList<>();
            for (int left = source.readInt(); left > 0; left--) {
                elements.add(SizedBytes.read(source));
            }
            return new ListPart(header, distribution, elements);
        }
    }
}
