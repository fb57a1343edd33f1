package dev.headrace.flink.source;

import dev.headrace.flink.types.SizedBytes;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.io.Serializable;
import org.apache.flink.api.connector.source.SourceSplit;
import org.apache.flink.util.InstantiationUtil;

/**
 * One of our splits on its way to a subtask. Once it is there, its remainder is part of our operator's state.
 *
 * @param number its place among all that the source has listed
 */
@SuppressWarnings("ArrayRecordComponent")
record Parcel(int number, byte[] bytes) implements SourceSplit {
    static final Versioned<Parcel> FORMAT = new Versioned<>(Parcel::write, Parcel::read);

    static Parcel of(int number, Serializable split) throws IOException {
        return new Parcel(number, InstantiationUtil.serializeObject(split));
    }

    Serializable open(ClassLoader loader) throws IOException, ClassNotFoundException {
        return InstantiationUtil.deserializeObject(bytes, loader);
    }

    @Override
    public String splitId() {
        return String.valueOf(number);
    }

    void write(DataOutput target) throws IOException {
        target.writeInt(number);
        SizedBytes.write(bytes, bytes.length, target);
    }

    static Parcel read(DataInput source) throws IOException {
        return new Parcel(source.readInt(), SizedBytes.read(source));
    }
}
