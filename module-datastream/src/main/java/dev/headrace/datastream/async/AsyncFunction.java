package dev.headrace.datastream.async;

import dev.headrace.datastream.functions.Function;
import java.util.concurrent.TimeoutException;

/** Starts a request for each record, and gives its results later. Both methods run on the subtask's thread. */
@FunctionalInterface
public interface AsyncFunction<IN, OUT> extends Function {
    /** Must not wait for the answer, or the requests would run one at a time. */
    void asyncInvoke(IN input, ResultFuture<OUT> resultFuture) throws Exception;

    /** Called when a request has had no answer in time. By default the job fails. */
    default void timeout(IN input, ResultFuture<OUT> resultFuture) throws Exception {
        resultFuture.completeExceptionally(new TimeoutException("An asynchronous request had no answer in time. "
                + "Raise the time-out, or override timeout(...) to give a result of your own."));
    }
}
