package dev.headrace.datastream.connector;

import dev.headrace.datastream.rich.TaskInfo;
import java.io.PrintStream;
import java.util.StringJoiner;

/** Prints each record on a line, after the sink's label, if any, and the subtask's number, if there are several. */
public final class PrintSink<T> implements Sink<T> {
    private static final long serialVersionUID = 1L;

    private final String label;
    private final boolean toStandardError;

    public PrintSink() {
        this("", false);
    }

    public PrintSink(String label) {
        this(label, false);
    }

    public PrintSink(boolean toStandardError) {
        this("", toStandardError);
    }

    public PrintSink(String label, boolean toStandardError) {
        this.label = label;
        this.toStandardError = toStandardError;
    }

    @Override
    public SinkWriter<T> createWriter(WriterInitContext context) {
        PrintStream stream = toStandardError ? System.err : System.out;
        String prefix = prefix(context.getTaskInfo());
        return new SinkWriter<>() {
            @Override
            public void write(T element, Context context) {
                stream.println(prefix + element);
            }

            @Override
            public void flush(boolean endOfInput) {
                stream.flush();
            }

            @Override
            public void close() {}
        };
    }

    private String prefix(TaskInfo task) {
        StringJoiner parts = new StringJoiner(":", "", "> ").setEmptyValue("");
        if (!label.isEmpty()) {
            parts.add(label);
        }
        if (task.getNumberOfParallelSubtasks() > 1) {
            parts.add(String.valueOf(task.getIndexOfThisSubtask() + 1));
        }
        return parts.toString();
    }
}
