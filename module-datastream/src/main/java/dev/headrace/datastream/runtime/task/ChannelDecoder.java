package dev.headrace.datastream.runtime.task;

import dev.headrace.network.SpanningRecordDeserializer;
import java.io.IOException;

/** Passes on what has arrived on a channel. */
interface ChannelDecoder {
    /** Reads until the channel's buffer is used up, a barrier has come or there is mail. Returns the number of records. */
    int drain(SpanningRecordDeserializer frames) throws IOException;
}
