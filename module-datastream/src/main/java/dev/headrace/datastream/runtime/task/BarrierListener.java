package dev.headrace.datastream.runtime.task;

import java.io.IOException;

/** Hears of the barriers that a task's channels carry, on the task's thread. */
public interface BarrierListener {
    /** The channel is not read on before this returns. */
    void barrierArrived(int channel, long checkpointId) throws IOException;
}
