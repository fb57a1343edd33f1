package dev.headrace.datastream.connector;

import java.io.IOException;

/** Turns a value into bytes, and reads those of its own and earlier versions. */
public interface SimpleVersionedSerializer<E> {
    int getVersion();

    byte[] serialize(E value) throws IOException;

    E deserialize(int version, byte[] serialized) throws IOException;
}
