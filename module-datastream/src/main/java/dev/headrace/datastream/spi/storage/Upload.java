package dev.headrace.datastream.spi.storage;

import java.io.IOException;
import java.io.OutputStream;

/**
 * An object that is being written. Until it is finished, its key may give nothing, a part of it or the former object.
 *
 * <p><b>Thread:</b> one at a time, but any may call {@link #close} meanwhile.
 */
public abstract class Upload extends OutputStream {
    protected Upload() {}

    @Override
    public abstract void write(byte[] bytes, int offset, int length) throws IOException;

    @Override
    public void write(int value) throws IOException {
        write(new byte[] {(byte) value}, 0, 1);
    }

    /** Once this has returned, the object can be read and outlasts a power cut. */
    public abstract void finish() throws IOException;

    /**
     * Gives the object up unless it is finished, so that {@link #write} and {@link #finish} throw from now on. A part that
     * can be listed may stay until its key is deleted.
     */
    @Override
    public abstract void close() throws IOException;
}
