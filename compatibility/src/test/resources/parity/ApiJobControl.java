// Accumulators of every kind are merged over subtasks; listeners and clients see a job finish, fail and be cancelled.
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.concurrent.ExecutionException;
import org.apache.flink.api.common.JobExecutionResult;
import org.apache.flink.api.common.accumulators.AverageAccumulator;
import org.apache.flink.api.common.accumulators.DoubleMaximum;
import org.apache.flink.api.common.accumulators.DoubleMinimum;
import org.apache.flink.api.common.accumulators.IntMaximum;
import org.apache.flink.api.common.accumulators.IntMinimum;
import org.apache.flink.api.common.accumulators.ListAccumulator;
import org.apache.flink.api.common.accumulators.LongMaximum;
import org.apache.flink.api.common.accumulators.LongMinimum;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.functions.RichFilterFunction;
import org.apache.flink.api.common.functions.RuntimeContext;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.core.execution.JobListener;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.sink.v2.DiscardingSink;
import org.apache.flink.util.CloseableIterator;

public class ApiJobControl {
    public static class Figures extends RichFilterFunction<Long> {
        private final AverageAccumulator mean = new AverageAccumulator();
        private final IntMinimum intLeast = new IntMinimum();
        private final IntMaximum intMost = new IntMaximum();
        private final LongMinimum longLeast = new LongMinimum();
        private final LongMaximum longMost = new LongMaximum();
        private final DoubleMinimum doubleLeast = new DoubleMinimum();
        private final DoubleMaximum doubleMost = new DoubleMaximum();
        private final ListAccumulator<Long> first = new ListAccumulator<>();

        @Override public void open(OpenContext ctx) {
            RuntimeContext context = getRuntimeContext();
            context.addAccumulator("mean", mean);
            context.addAccumulator("intLeast", intLeast);
            context.addAccumulator("intMost", intMost);
            context.addAccumulator("longLeast", longLeast);
            context.addAccumulator("longMost", longMost);
            context.addAccumulator("doubleLeast", doubleLeast);
            context.addAccumulator("doubleMost", doubleMost);
            context.addAccumulator("first", first);
            context.addAccumulator("unusedMean", new AverageAccumulator());
            context.addAccumulator("unusedMost", new DoubleMaximum());
        }

        @Override public boolean filter(Long n) {
            mean.add(n.longValue());
            intLeast.add((int) (n * 7 % 31));
            intMost.add((int) -n);
            longLeast.add(n * n);
            longMost.add(n * n);
            doubleLeast.add(n / 4.0);
            doubleMost.add(-n / 4.0);
            if (n < 6) first.add(n);
            getRuntimeContext().getDoubleCounter("halves").add(n / 2.0);
            getRuntimeContext().getHistogram("digits").add(Long.toString(n).length());
            return true;
        }
    }

    public static void main(String[] args) throws Exception {
        StreamExecutionEnvironment env = StreamExecutionEnvironment.getExecutionEnvironment();
        env.setParallelism(3);
        List<JobClient> clients = new ArrayList<>();
        env.registerJobListener(new JobListener() {
            @Override public void onJobSubmitted(JobClient job, Throwable failure) { clients.add(job); System.out.println("submitted " + (failure == null)); }
            @Override public void onJobExecuted(JobExecutionResult result, Throwable failure) { System.out.println("executed " + (result != null) + " " + (failure != null)); }
        });
        env.fromSequence(3, 130).filter(new Figures()).sinkTo(new DiscardingSink<>()).name("nowhere").setDescription("drops everything");
        JobExecutionResult result = env.execute("figures");
        System.out.println(new TreeMap<>(result.getAllAccumulatorResults()));
        System.out.println(result.getJobID().equals(clients.get(0).getJobID()) + " " + result.getJobID().toString().length());

        env.fromSequence(0, 9).map(n -> 10 / (n - 5)).sinkTo(new DiscardingSink<>());
        try {
            env.execute();
        } catch (Exception e) {
            Throwable root = e;
            while (root.getCause() != null) root = root.getCause();
            System.out.println(root.getClass());
        }

        env.clearJobListeners();
        CloseableIterator<Long> endless = env.fromSequence(0, Long.MAX_VALUE - 1).collectAsync();
        JobClient job = env.executeAsync();
        endless.next();
        System.out.println(job.getJobStatus().get() + " " + job.getJobStatus().get().isTerminalState());
        job.cancel().get();
        try {
            job.getJobExecutionResult().get();
        } catch (ExecutionException e) {
            System.out.println("cancelled");
        }
    }
}
