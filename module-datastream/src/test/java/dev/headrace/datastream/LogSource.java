package dev.headrace.datastream;

import dev.headrace.datastream.connector.Boundedness;
import dev.headrace.datastream.connector.ResumableReader;
import dev.headrace.datastream.connector.Source;
import dev.headrace.datastream.connector.SplitReader;
import dev.headrace.datastream.functions.SharedHandle;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.Types;
import java.io.Serializable;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Endless partitions of timestamps, which outlive a job as a broker's do.  */
record LogSource(SharedHandle<List<List<Long>>> log, SharedHandle<AtomicInteger> committed)
        implements Source<Long, LogSource.Position> {
    record Position(int partition, int offset) implements Serializable {}

    LogSource(int partitions) {
        this(
                SharedHandle.of(Stream.<List<Long>>generate(CopyOnWriteArrayList::new)
                        .limit(partitions)
                        .toList()),
                SharedHandle.of(new AtomicInteger()));
    }

    void append(int partition, Long... times) {
        log.get().get(partition).addAll(List.of(times));
    }

    @Override
    public TypeInformation<Long> getProducedType() {
        return Types.LONG;
    }

    @Override
    public Boundedness getBoundedness() {
        return Boundedness.CONTINUOUS_UNBOUNDED;
    }

    @Override
    public List<Position> listSplits(int parallelism) {
        return IntStream.range(0, log.get().size())
                .mapToObj(partition -> new Position(partition, 0))
                .toList();
    }

    @Override
    public void onCheckpointComplete(long checkpointId, List<Position> remainders) {
        remainders.forEach(position -> committed.get().set(position.offset()));
    }

    @Override
    public SplitReader<Long> open(Position start) {
        List<Long> partition = log.get().get(start.partition());
        return new ResumableReader<Long, Position>() {
            private int next = start.offset();

            @Override
            public boolean advance() {
                return next < partition.size();
            }

            @Override
            public Long current() {
                return partition.get(next++);
            }

            @Override
            public CompletableFuture<?> whenAvailable() {
                return new CompletableFuture<>().completeOnTimeout(null, 1, TimeUnit.MILLISECONDS);
            }

            @Override
            public Position remainder() {
                return new Position(start.partition(), next);
            }
        };
    }
}
