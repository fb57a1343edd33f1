package dev.headrace.dashboard;

import dev.headrace.datastream.job.Finding;
import dev.headrace.datastream.job.JobClient;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** Reads a job about once a second, until the job ends or the thread is interrupted. Any thread may ask for the view. */
final class Sampler implements Runnable {
    private static final long PAUSE_MILLIS = 1000;
    private static final int SAMPLES_PER_DIAGNOSIS = 3;

    private final JobClient job;
    private final History history;
    private final AtomicBoolean viewed = new AtomicBoolean();
    private volatile @Nullable List<Finding> findings;

    Sampler(JobClient job) {
        this.job = job;
        history = new History(job.getStats());
    }

    JobView view() {
        viewed.set(true);
        return JobView.of(history.recent(), findings, history.points());
    }

    @Override
    public void run() {
        try {
            for (long round = 0; !history.recent().last().status().isTerminalState(); round++) {
                Thread.sleep(PAUSE_MILLIS);
                history.add(job.getStats());
                if (round % SAMPLES_PER_DIAGNOSIS == 0) {
                    // A diagnosis looks into the job's threads, which is not worth it while nobody is watching.
                    findings = viewed.getAndSet(false) ? job.diagnose() : null;
                }
            }
            findings = List.of();
        } catch (InterruptedException closed) {
            Thread.currentThread().interrupt();
        }
    }
}
