package dev.headrace.network.remote;

import dev.headrace.memory.MalformedDataException;
import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.ByteToMessageDecoder;
import java.util.List;

/** Cuts a connection's bytes into checked messages. A header is judged before any of its payload is waited for. */
final class MessageDecoder extends ByteToMessageDecoder {
    private final Connection connection;
    private boolean greeted;

    MessageDecoder(Connection connection) {
        this.connection = connection;
        // The default would copy every read that continues a message.
        setCumulator(COMPOSITE_CUMULATOR);
    }

    @Override
    protected void decode(ChannelHandlerContext context, ByteBuf in, List<Object> unused) {
        try {
            if (!connection.isOpen()) {
                in.skipBytes(in.readableBytes());
            } else if (!greeted) {
                readPreamble(in);
            } else if (in.readableBytes() >= Wire.HEADER) {
                readMessage(in);
            }
        } catch (MalformedDataException e) {
            connection.violated(e);
            in.skipBytes(in.readableBytes());
        }
    }

    private void readPreamble(ByteBuf in) throws MalformedDataException {
        if (in.readableBytes() < Wire.PREAMBLE) {
            return;
        }
        if (in.readIntLE() != Wire.MAGIC) {
            throw new MalformedDataException("it is not a Headrace link, or only one end uses TLS");
        }
        int version = in.readIntLE();
        if (version != Wire.VERSION) {
            throw new MalformedDataException(
                    "version %d of the protocol met version %d; use the same Headrace release at both ends"
                            .formatted(version, Wire.VERSION));
        }
        greeted = true;
    }

    private void readMessage(ByteBuf in) throws MalformedDataException {
        int start = in.readerIndex();
        long claimed = in.getUnsignedIntLE(start + Wire.LENGTH_AT);
        MessageType type = MessageType.of(in.getUnsignedByte(start + Wire.TYPE_AT));
        if (!connection.expects(type)) {
            throw new MalformedDataException("a " + type + " message came out of turn");
        }
        if (claimed < type.shortest || claimed > type.longest) {
            throw new MalformedDataException("a %s message has %d bytes, outside the limit of %d to %d"
                    .formatted(type, claimed, type.shortest, type.longest));
        }
        int length = (int) claimed;
        if (in.readableBytes() < Wire.HEADER + length) {
            return;
        }
        if (in.getIntLE(start) != Wire.checksum(in, start, Wire.HEADER + length)) {
            throw new MalformedDataException("the checksum of a " + type + " message does not match");
        }
        int channel = in.getIntLE(start + Wire.CHANNEL_AT);
        connection.receive(type, channel, in.skipBytes(Wire.HEADER).readSlice(length));
    }
}
