package dev.headrace.network.remote;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.Closeable;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.net.SocketException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.zip.CRC32C;

/** One end of a link, written from the documented format over a plain socket, so that it can also break the rules. */
final class RawPeer implements Closeable {
    static final byte[] PREAMBLE = {'H', 'R', 'L', 'K', 1, 0, 0, 0};
    static final int CHALLENGE = 0;
    static final int LOGIN = 1;
    static final int WELCOME = 2;
    static final int LOOKUP = 3;
    static final int FOUND = 4;
    static final int NOT_FOUND = 5;
    static final int SUBSCRIBE = 6;
    static final int DATA = 7;
    static final int CREDIT = 8;
    static final int END = 9;
    static final int CONFIRM = 10;
    static final int ABORT = 11;
    static final int HEARTBEAT = 12;
    static final int GOODBYE = 13;

    private final Socket socket;
    private final DataInputStream in;
    private int channel;

    RawPeer(Socket socket) throws IOException {
        this.socket = socket;
        socket.setSoTimeout(30_000);
        socket.setTcpNoDelay(true);
        in = new DataInputStream(socket.getInputStream());
        assertThat(in.readNBytes(8)).isEqualTo(PREAMBLE);
    }

    static RawPeer connect(PartitionServer server) throws IOException {
        RawPeer peer = new RawPeer(new Socket(InetAddress.getLoopbackAddress(), server.port()));
        peer.read(CHALLENGE);
        return peer;
    }

    static RawPeer logIn(PartitionServer server) throws IOException {
        RawPeer peer = connect(server);
        peer.write(PREAMBLE);
        peer.send(LOGIN, 0, payload(4).putInt(30_000));
        peer.read(WELCOME);
        return peer;
    }

    static ByteBuffer payload(int length) {
        return ByteBuffer.allocate(length).order(ByteOrder.LITTLE_ENDIAN);
    }

    static ByteBuffer text(String text) {
        return ByteBuffer.wrap(text.getBytes(StandardCharsets.UTF_8));
    }

    static byte[] message(int type, int channel, ByteBuffer payload) {
        int length = payload.capacity();
        ByteBuffer message = payload(13 + length).putInt(0).putInt(length).put((byte) type);
        message.putInt(channel).put(13, payload, 0, length);
        CRC32C crc = new CRC32C();
        crc.update(bytes(message), 4, 9 + length);
        return bytes(message.putInt(0, (int) crc.getValue()));
    }

    private static byte[] bytes(ByteBuffer buffer) {
        byte[] bytes = new byte[buffer.capacity()];
        buffer.get(0, bytes);
        return bytes;
    }

    void write(byte[] bytes) throws IOException {
        socket.getOutputStream().write(bytes);
    }

    void send(int type, int channel, ByteBuffer payload) throws IOException {
        write(message(type, channel, payload));
    }

    /** Looks the name up, and subscribes as channel 1. */
    void subscribe(String name, int subpartition, int credit) throws IOException {
        send(LOOKUP, 0, text(name));
        long publication = read(FOUND).getLong();
        send(SUBSCRIBE, 1, payload(16).putLong(publication).putInt(subpartition).putInt(credit));
    }

    /** The payload of the next message but for heartbeats, which must have this type. */
    ByteBuffer read(int expectedType) throws IOException {
        in.readInt();
        int length = Integer.reverseBytes(in.readInt());
        int type = in.readByte();
        channel = Integer.reverseBytes(in.readInt());
        ByteBuffer payload = ByteBuffer.wrap(in.readNBytes(length)).order(ByteOrder.LITTLE_ENDIAN);
        if (type == HEARTBEAT) {
            return read(expectedType);
        }
        assertThat(type).isEqualTo(expectedType);
        return payload;
    }

    String readText(int expectedType) throws IOException {
        return StandardCharsets.UTF_8.decode(read(expectedType)).toString();
    }

    /** The channel of the message read last. */
    int channel() {
        return channel;
    }

    /** Fails by time-out unless the other end closes the socket. */
    void awaitHangUp() throws IOException {
        try {
            in.transferTo(OutputStream.nullOutputStream());
        } catch (SocketException e) {
            assertThat(e).hasMessageContaining("reset");
        }
    }

    void finishWriting() throws IOException {
        socket.shutdownOutput();
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}
