package dev.headrace.flink.exchange;

import static java.util.Objects.requireNonNull;

import dev.headrace.flink.types.PassingType;
import dev.headrace.memory.MemorySegment;
import dev.headrace.network.Buffer;
import dev.headrace.network.BufferBuilder;
import java.io.IOException;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;

/**
 * One buffer of one of our channels, which Flink carries as one record. So Flink's cost per record is paid once for
 * hundreds of ours.
 *
 * <p><b>Ownership:</b> on the producer's side the buffer is only lent, until Flink has serialized the chunk.
 *
 * @param channel the producer's channel, which does not travel
 */
public record Chunk(int edge, int producer, int channel, Buffer buffer) {
    public static final TypeInformation<Chunk> TYPE = new PassingType<>(Chunk.class, new Bytes());

    private static final class Bytes implements PassingType.Wire<Chunk> {
        private static final long serialVersionUID = 1L;

        @Override
        public void write(Chunk chunk, DataOutputView target) throws IOException {
            int length = chunk.buffer.end() - chunk.buffer.start();
            target.writeInt(chunk.edge);
            target.writeShort(chunk.producer);
            target.writeShort(length);
            target.write(chunk.buffer.array(), chunk.buffer.start(), length);
        }

        @Override
        public Chunk read(DataInputView source) throws IOException {
            int edge = source.readInt();
            int producer = source.readUnsignedShort();
            byte[] bytes = new byte[source.readUnsignedShort()];
            source.readFully(bytes);
            BufferBuilder whole = new BufferBuilder(MemorySegment.wrap(bytes), unpooled -> {});
            return new Chunk(edge, producer, 0, requireNonNull(whole.sliceTo(bytes.length)));
        }
    }
}
