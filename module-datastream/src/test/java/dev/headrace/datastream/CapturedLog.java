package dev.headrace.datastream;

import java.util.ArrayList;
import java.util.List;
import java.util.logging.Handler;
import java.util.logging.LogRecord;
import java.util.logging.Logger;

/** Takes what the runtime logs while this is open, and keeps it off the console. */
final class CapturedLog extends Handler implements AutoCloseable {
    private final Logger logger = Logger.getLogger("dev.headrace.datastream");
    private final List<String> messages = new ArrayList<>();

    CapturedLog() {
        logger.addHandler(this);
        logger.setUseParentHandlers(false);
    }

    synchronized List<String> messages() {
        return List.copyOf(messages);
    }

    /** The first message that contains the text, when it has come. */
    synchronized String await(String text) throws InterruptedException {
        for (int next = 0; ; next++) {
            while (next == messages.size()) {
                wait();
            }
            if (messages.get(next).contains(text)) {
                return messages.get(next);
            }
        }
    }

    @Override
    public synchronized void publish(LogRecord record) {
        messages.add(record.getMessage());
        notifyAll();
    }

    @Override
    public void flush() {}

    @Override
    public void close() {
        logger.removeHandler(this);
        logger.setUseParentHandlers(true);
    }
}
