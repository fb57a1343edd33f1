package dev.headrace.datastream.rich;

import dev.headrace.datastream.functions.Function;

/** A function with a life cycle and a {@link RuntimeContext}. All calls come on the subtask's thread. */
public interface RichFunction extends Function {
    /** Called before the first record. */
    void open(OpenContext context) throws Exception;

    /** Called once after {@link #open} was, whether the job finished, failed or was cancelled, and even if opening threw. */
    void close() throws Exception;

    RuntimeContext getRuntimeContext();

    void setRuntimeContext(RuntimeContext context);
}
