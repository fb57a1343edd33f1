package dev.headrace.kafka.source;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headrace.datastream.connector.BadRecordException;
import dev.headrace.datastream.functions.Collector;
import dev.headrace.types.TypeInformation;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.apache.kafka.clients.consumer.ConsumerRecord;

class PartitionReaderTest {
    private static final int HIDDEN = -2;
    private static final int BAD = -1;

    /** A message's byte says how many records it holds. They are collected as one reused object. */
    private static final class Counted implements KafkaRecordDeserializationSchema<long[]> {
        private static final long serialVersionUID = 1L;

        @Override
        public void deserialize(ConsumerRecord<byte[], byte[]> message, Collector<long[]> out) throws IOException {
            long[] reused = {message.offset(), 0};
            for (; reused[1] < Math.abs(message.value()[0]); reused[1]++) {
                out.collect(reused);
            }
            if (message.value()[0] == BAD) {
                throw new IOException("bad");
            }
        }

        @Override
        public TypeInformation<long[]> getProducedType() {
            return TypeInformation.of(long[].class);
        }
    }

    @Property(seed = "1", tries = 500)
    void resumingAnywhereGivesEachRecordBeforeTheStopOnce(
            @ForAll @Size(max = 30) List<@IntRange(min = HIDDEN, max = 3) Integer> log, @ForAll long seed)
            throws IOException {
        Random random = new Random(seed);
        int stop = random.nextInt(log.size() + 1);
        List<String> expected = new ArrayList<>();
        for (int offset = 0; offset < stop; offset++) {
            for (int index = 0; index < log.get(offset); index++) {
                expected.add(List.of(offset, index).toString());
            }
            if (log.get(offset) == BAD) {
                expected.add("offset " + offset);
            }
        }

        List<String> read = new ArrayList<>();
        PartitionReader<long[]> reader = open(new PartitionSplit("t", 0, "id", 0, 0, stop, false), log, random);
        while (step(reader, read)) {
            while (random.nextInt(3) == 0) {
                reader = open(reader.remainder(), log, random);
            }
        }

        assertThat(read).isEqualTo(expected);
        assertThat(reader.remainder().offset()).isEqualTo(stop);
    }

    private static boolean step(PartitionReader<long[]> reader, List<String> read) throws IOException {
        try {
            if (!reader.advance()) {
                return reader.whenAvailable() != null;
            }
            read.add(Arrays.toString(reader.current()));
        } catch (BadRecordException e) {
            read.add(e.getDeadLetter().position());
        }
        return true;
    }

    private static PartitionReader<long[]> open(PartitionSplit split, List<Integer> log, Random random) {
        Feed feed = new Feed(split, () -> {});
        List<ConsumerRecord<byte[], byte[]>> batch = new ArrayList<>();
        for (int offset = (int) split.offset(); offset < log.size(); offset++) {
            if (log.get(offset) != HIDDEN) {
                batch.add(new ConsumerRecord<>(
                        "t", 0, offset, null, new byte[] {log.get(offset).byteValue()}));
            }
            if (random.nextInt(4) == 0 || offset == log.size() - 1) {
                feed.add(batch, offset + 1L);
                batch = new ArrayList<>();
            }
        }
        Counted schema = new Counted();
        return new PartitionReader<>(feed, schema, schema.getProducedType().createSerializer(), 0);
    }
}
