package dev.headrace.testkit;

import dev.headrace.datastream.DataStream;
import dev.headrace.datastream.eventtime.TimestampAssigner;
import dev.headrace.datastream.spi.host.stepped.Inlet;
import dev.headrace.types.TypeInformation;
import java.util.Arrays;

/** Stands for a source in a {@link JobDriver}'s job. It has one subtask. */
public final class TestInput<T> {
    private final JobDriver driver;
    private final Inlet<T> inlet;
    private boolean idle;

    TestInput(JobDriver driver, TypeInformation<T> type) {
        this.driver = driver;
        inlet = new Inlet<>(type);
    }

    /** For use in the job's definition. */
    public DataStream<T> stream() {
        return inlet.addTo(driver.describing());
    }

    /** Sends records with no timestamp, for a job that assigns its own or needs none. */
    @SafeVarargs
    @SuppressWarnings("varargs")
    public final void send(T... records) {
        sendAll(Arrays.asList(records));
    }

    public void sendAll(Iterable<? extends T> records) {
        for (T record : records) {
            sendAt(TimestampAssigner.NO_TIMESTAMP, record);
        }
    }

    /** Sends a record with this event time. */
    public void sendAt(long timestamp, T record) {
        if (idle) {
            idle = false;
            driver.rehearsal().idle(inlet, false);
        }
        driver.rehearsal().send(inlet, record, timestamp);
    }

    /** Moves event time on for this input alone. An operator with several inputs follows the slowest. */
    public void advanceWatermark(long time) {
        driver.rehearsal().watermark(inlet, time);
    }

    /** Stops this input from holding event time back, until its next record or watermark. */
    public void markIdle() {
        driver.rehearsal().idle(inlet, true);
        idle = true;
    }
}
