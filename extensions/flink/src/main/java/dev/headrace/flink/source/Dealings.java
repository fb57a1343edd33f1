package dev.headrace.flink.source;

import dev.headrace.datastream.spi.snapshot.ListPart;
import dev.headrace.flink.state.StoredLists;
import dev.headrace.flink.types.SizedBytes;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * What a {@link SplitDealer} puts into a checkpoint.
 *
 * @param submission the one that wrote it
 * @param ledger empty until the splits have been listed
 */
record Dealings(String submission, List<ListPart> ledger, List<Parcel> undealt) {
    static final Versioned<Dealings> FORMAT = new Versioned<>(Dealings::write, Dealings::read);

    private void write(DataOutput target) throws IOException {
        target.writeUTF(submission);
        target.writeInt(ledger.size());
        for (ListPart list : ledger) {
            byte[] bytes = StoredLists.encode(list.header(), list.elements());
            SizedBytes.write(bytes, bytes.length, target);
        }
        target.writeInt(undealt.size());
        for (Parcel parcel : undealt) {
            parcel.write(target);
        }
    }

    private static Dealings read(DataInput source) throws IOException {
        Dealings read = new Dealings(source.readUTF(), new ArrayList<>(), new ArrayList<>());
        for (int left = source.readInt(); left > 0; left--) {
            read.ledger.add(StoredLists.decode(SizedBytes.read(source), ListPart.Distribution.SPLIT));
        }
        for (int left = source.readInt(); left > 0; left--) {
            read.undealt.add(Parcel.read(source));
        }
        return read;
    }
}
