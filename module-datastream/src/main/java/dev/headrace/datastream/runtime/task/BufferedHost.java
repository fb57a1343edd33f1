package dev.headrace.datastream.runtime.task;

import static java.util.Objects.requireNonNull;

import dev.headrace.datastream.runtime.chain.ChainDriver;
import dev.headrace.datastream.runtime.chain.ChainHost;
import dev.headrace.datastream.runtime.chain.OperatorChain;
import dev.headrace.datastream.runtime.core.OperatorFailure;
import dev.headrace.datastream.runtime.core.Specializer;
import dev.headrace.datastream.runtime.core.TaskInput;
import dev.headrace.datastream.spi.graph.JobGraph;
import dev.headrace.datastream.spi.graph.JobVertex;
import dev.headrace.datastream.spi.graph.StreamEdge;
import dev.headrace.datastream.spi.operator.Mailbox;
import dev.headrace.datastream.spi.operator.Output;
import dev.headrace.network.RecordWriter;
import dev.headrace.network.WaitTime;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ScheduledExecutorService;
import org.jspecify.annotations.Nullable;

/**
 * What the hosts share whose exchanges are buffers and whose subtasks have a thread each: the mailbox, the writers and
 * the loop over the input.
 *
 * <p><b>Thread:</b> the task's.
 */
public abstract class BufferedHost implements ChainHost {
    protected final JobGraph graph;
    protected final JobVertex vertex;
    protected final TaskMailbox mailbox;
    protected final List<RecordWriter> writers = new ArrayList<>();
    private final List<Exchange<?>> exchanges = new ArrayList<>();
    private volatile @Nullable ChainDriver driver;

    /** {@code posted} runs on the sender's thread after each mail. */
    protected BufferedHost(JobGraph graph, JobVertex vertex, ScheduledExecutorService timers, Runnable posted) {
        this.graph = graph;
        this.vertex = vertex;
        mailbox = new TaskMailbox(timers, operator -> driver().flushAfter(operator), posted);
    }

    protected abstract RecordWriter writerFor(StreamEdge edge);

    /** The weight up to which a record may cross the edge as an object; zero if only bytes can. */
    protected abstract int heaviestObject(StreamEdge edge);

    public final void makeChain() {
        driver = new ChainDriver(graph, vertex, this);
    }

    public final ChainDriver driver() {
        return requireNonNull(driver);
    }

    /** Null before the chain is made and once it is closed. Any thread may ask. */
    public final @Nullable OperatorChain chainIfAny() {
        ChainDriver made = driver;
        return made == null ? null : made.chain();
    }

    /** Runs the input and the mail in turns, until the input ends or the mailbox is quiesced. */
    public final void readAll(TaskInput input, WaitTime idle) throws Exception {
        for (mailbox.drain(); !mailbox.isQuiet(); mailbox.drain()) {
            TaskInput.Status status = input.emitNext();
            if (status == TaskInput.Status.ENDED) {
                mailbox.drain();
                return;
            }
            if (status == TaskInput.Status.DRY) {
                driver().flush();
                idle.begin();
                mailbox.await();
                idle.end();
            }
        }
    }

    @Override
    public final Mailbox mailbox(int address) {
        return mailbox.of(address);
    }

    @Override
    public final OperatorFailure failing(OperatorFailure thrown) {
        mailbox.fail(thrown);
        return thrown;
    }

    @Override
    public final void throwIfFailing() throws Exception {
        mailbox.throwIfFailing();
    }

    @Override
    public final Output<Object> exchange(StreamEdge edge, Specializer specializer) {
        RecordWriter writer = writerFor(edge);
        writers.add(writer);
        Exchange<Object> exchange = Exchanges.output(graph, edge, this, writer, heaviestObject(edge), specializer);
        exchanges.add(exchange);
        return exchange;
    }

    @Override
    public void flushExchanges() throws IOException {
        for (RecordWriter writer : writers) {
            writer.flush();
        }
    }

    @Override
    public void endExchanges() throws IOException {
        for (RecordWriter writer : writers) {
            writer.finish();
        }
    }

    /** The event time of the exchange that is furthest behind. */
    protected final long outputTime() {
        long slowest = Long.MAX_VALUE;
        for (Exchange<?> exchange : exchanges) {
            slowest = Math.min(slowest, exchange.time());
        }
        return slowest;
    }

    protected final boolean isOutputIdle() {
        return exchanges.stream().allMatch(Exchange::isIdle);
    }

    /** Also lets go of the chain: a client may keep a job long after it has ended, and must not keep its state with it. */
    public final void closeChain() throws Exception {
        ChainDriver made = driver;
        try {
            if (made != null) {
                made.close();
            }
        } finally {
            driver = null;
        }
    }

    /** After {@link #closeChain}. Drops the mail that never ran, and the output that was not handed over. */
    public final void closeExchanges() {
        mailbox.discard();
        exchanges.clear();
        for (RecordWriter writer : writers) {
            writer.close();
        }
    }
}
