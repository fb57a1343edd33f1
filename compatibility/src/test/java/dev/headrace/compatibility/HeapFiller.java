package dev.headrace.compatibility;

import dev.headrace.datastream.functions.FilterFunction;
import dev.headrace.datastream.job.JobClient;
import dev.headrace.datastream.job.JobExecutionResult;
import dev.headrace.datastream.state.CheckpointListener;
import dev.headrace.datastream.state.CheckpointedFunction;
import dev.headrace.datastream.state.FunctionInitializationContext;
import dev.headrace.datastream.state.FunctionSnapshotContext;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;

/** Runs the {@link KilledJob} until, at a random moment, the heap is filled to the last byte. It prints how the job ended. */
final class HeapFiller implements FilterFunction<Long>, CheckpointedFunction, CheckpointListener {
    private static final long serialVersionUID = 1L;

    /** Who fills the heap. All but the first keep it full until the job has ended. */
    enum Way {
        FUNCTION_STATE,
        RECORD,
        SNAPSHOT,
        COMMIT,
        /** Any of the job's threads may then be the first to run out. */
        APPLICATION
    }

    private static volatile Way way;
    private static volatile boolean due;
    private static volatile Object leak;

    @SuppressWarnings("UnusedVariable")
    private transient Object state;

    /** Takes the way, a seed, and the job's arguments. */
    public static void main(String[] args) throws Exception {
        way = Way.valueOf(args[0]);
        JobClient job = KilledJob.describe(Arrays.copyOfRange(args, 2, args.length), new HeapFiller())
                .executeAsync(KilledJob.NAME);
        CompletableFuture<JobExecutionResult> result = job.getJobExecutionResult();
        while (job.getStats().checkpoints().completed() == 0 && !result.isDone()) {
            Thread.sleep(5);
        }
        Thread.sleep(new Random(Long.parseLong(args[1])).nextInt(300));
        due = true;
        // This loop allocates nothing but the filling, so the job's own end must get it out.
        for (int waited = 0; !result.isDone(); waited++) {
            if (waited == 0 && way == Way.APPLICATION) {
                try {
                    fill();
                } catch (OutOfMemoryError full) {
                    // As intended.
                }
            }
            if (waited == 6000) {
                leak = null;
                Thread.getAllStackTraces()
                        .forEach((thread, frames) -> System.err.println(thread + " " + List.of(frames)));
                Runtime.getRuntime().halt(3);
            }
            Thread.sleep(10);
        }
        leak = null;
        System.out.println(result.isCompletedExceptionally() ? "failed" : "finished");
    }

    private static synchronized void fill() {
        for (int size = 1 << 16; ; ) {
            try {
                leak = new Object[] {leak, new byte[size]};
            } catch (OutOfMemoryError full) {
                size /= 16;
                if (size == 0) {
                    throw full;
                }
            }
        }
    }

    private static void fillIf(Way chosen) {
        if (due && way == chosen) {
            due = false;
            fill();
        }
    }

    @Override
    public boolean filter(Long number) {
        fillIf(Way.RECORD);
        while (due && way == Way.FUNCTION_STATE) {
            state = new Object[] {state, new byte[1000]};
        }
        return true;
    }

    @Override
    public void initializeState(FunctionInitializationContext context) {}

    @Override
    public void snapshotState(FunctionSnapshotContext context) {
        fillIf(Way.SNAPSHOT);
    }

    @Override
    public void notifyCheckpointComplete(long checkpointId) {
        fillIf(Way.COMMIT);
    }
}
