package dev.headrace.micrometer;

import dev.headrace.datastream.job.JobClient;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.ToDoubleFunction;

/**
 * Keeps an embedded job's figures in Micrometer registries, until the job ends or this is closed. A thread of its own
 * reads them once a second, so a scrape does not touch the job.
 *
 * <pre>{@code new JobMeters(env.executeAsync()).bindTo(registry);}</pre>
 */
public final class JobMeters implements MeterBinder, AutoCloseable {
    private final JobClient job;
    private final ScheduledExecutorService reader;
    private volatile Map<Meter.Id, Double> values;
    // Guarded by this.
    private final Map<MeterRegistry, Map<Meter.Id, Meter>> metersByRegistry = new LinkedHashMap<>();

    /** Throws an {@link UnsupportedOperationException} if the job runs on Flink. */
    public JobMeters(JobClient job) {
        this.job = job;
        values = MeterValues.of(job.getStats());
        reader = Executors.newSingleThreadScheduledExecutor(work -> {
            Thread thread = new Thread(work, "headrace meters");
            thread.setDaemon(true);
            return thread;
        });
        var unusedReadings = reader.scheduleWithFixedDelay(this::refreshOrLog, 1, 1, TimeUnit.SECONDS);
        var unusedEnd = job.getJobExecutionResult().whenComplete((result, failure) -> close());
    }

    @Override
    public synchronized void bindTo(MeterRegistry registry) {
        if (!reader.isShutdown()) {
            register(registry, metersByRegistry.computeIfAbsent(registry, absent -> new HashMap<>()));
        }
    }

    /** An exception would end the readings unseen. */
    private void refreshOrLog() {
        try {
            refresh();
        } catch (RuntimeException e) {
            System.getLogger("dev.headrace.micrometer")
                    .log(System.Logger.Level.WARNING, "The job's meters cannot be updated.", e);
        }
    }

    void refresh() {
        // Outside the lock, since it calls users' gauges, and the job's last thread waits to close this.
        Map<Meter.Id, Double> read = MeterValues.of(job.getStats());
        synchronized (this) {
            values = read;
            metersByRegistry.forEach(this::register);
        }
    }

    private void register(MeterRegistry registry, Map<Meter.Id, Meter> meters) {
        for (Meter.Id id : values.keySet()) {
            meters.computeIfAbsent(id, absent -> newMeter(registry, id));
        }
    }

    private Meter newMeter(MeterRegistry registry, Meter.Id id) {
        boolean counts = id.getType() == Meter.Type.COUNTER;
        // A figure is missing for a while after a restart.
        ToDoubleFunction<JobMeters> value = meters -> meters.values.getOrDefault(id, counts ? 0 : Double.NaN);
        return counts
                ? FunctionCounter.builder(id.getName(), this, value)
                        .tags(id.getTags())
                        .baseUnit(id.getBaseUnit())
                        .register(registry)
                : Gauge.builder(id.getName(), this, value)
                        .tags(id.getTags())
                        .baseUnit(id.getBaseUnit())
                        .register(registry);
    }

    /** Removes the meters, and leaves the job running. */
    @Override
    public synchronized void close() {
        reader.shutdown();
        metersByRegistry.forEach((registry, meters) -> meters.values().forEach(registry::remove));
        metersByRegistry.clear();
    }
}
