package dev.headrace.cep;

import dev.headrace.datastream.connector.Boundedness;
import dev.headrace.datastream.connector.ResumableReader;
import dev.headrace.datastream.connector.Source;
import dev.headrace.datastream.connector.SplitReader;
import dev.headrace.datastream.eventtime.Watermark;
import dev.headrace.datastream.eventtime.WatermarkOutput;
import dev.headrace.datastream.functions.SharedHandle;
import dev.headrace.types.TypeInformation;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;

/** Records with a timestamp each and a watermark behind it, which stop at an index and stay open, unless that is their end. */
public record Feed<T>(
        TypeInformation<T> type,
        ArrayList<T> records,
        ArrayList<Long> times,
        long lag,
        int stop,
        SharedHandle<CountDownLatch> stopped)
        implements Source<T, Integer> {
    @Override
    public TypeInformation<T> getProducedType() {
        return type;
    }

    @Override
    public Boundedness getBoundedness() {
        return Boundedness.CONTINUOUS_UNBOUNDED;
    }

    @Override
    public List<Integer> listSplits(int parallelism) {
        return List.of(0);
    }

    @Override
    public SplitReader<T> open(Integer start) {
        return new ResumableReader<T, Integer>() {
            private int next = start;
            private WatermarkOutput watermarks;

            @Override
            public void sendWatermarksTo(WatermarkOutput output) {
                watermarks = output;
            }

            @Override
            public boolean advance() {
                if (next > 0) {
                    watermarks.emitWatermark(new Watermark(currentTimestamp() - lag));
                }
                if (next == Math.min(stop, records.size())) {
                    return false;
                }
                next++;
                return true;
            }

            @Override
            public T current() {
                return records.get(next - 1);
            }

            @Override
            public long currentTimestamp() {
                return times.get(next - 1);
            }

            @Override
            public CompletableFuture<?> whenAvailable() {
                stopped.get().countDown();
                return stop >= records.size() ? null : new CompletableFuture<>();
            }

            @Override
            public Integer remainder() {
                return next;
            }
        };
    }
}
