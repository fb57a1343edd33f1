package dev.headrace.network;

import dev.headrace.types.TypeSerializer;
import dev.headrace.types.Types;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.Tuple;

/** What one producer does to its three channels, and the model of what each consumer must then see. */
public record Script(List<Step> steps) {
    public static final int CHANNELS = 3;
    public static final TypeSerializer<String> STRINGS = Types.STRING.createSerializer();

    public enum Action {
        RECORD,
        TIMESTAMPED_RECORD,
        BROADCAST,
        EVENT,
        FLUSH
    }

    public record Step(Action action, int channel, String text) {}

    @SuppressWarnings("exports") // Public for the tests in other packages only.
    public static Arbitrary<Script> any() {
        Arbitrary<String> texts = Arbitraries.frequencyOf(
                Tuple.of(9, Arbitraries.strings().all().ofMaxLength(12).injectNull(0.1)),
                Tuple.of(1, Arbitraries.integers().between(0, 600).map("x"::repeat)));
        return Combinators.combine(
                        Arbitraries.of(Action.class), Arbitraries.integers().between(0, CHANNELS - 1), texts)
                .as(Step::new)
                .list()
                .ofMaxSize(60)
                .map(Script::new);
    }

    /** Returns null, so that it can be a {@link Callable}. */
    public Void play(RecordWriter writer) throws IOException {
        return play(writer, -1);
    }

    /** Timestamped records that are no longer than {@code heaviestObject} are passed as objects. */
    public Void play(RecordWriter writer, int heaviestObject) throws IOException {
        for (Step step : steps) {
            switch (step.action()) {
                case RECORD -> writer.emit(step.text(), STRINGS, step.channel());
                case TIMESTAMPED_RECORD -> {
                    SpanningRecordSerializer frame = writer.channel(step.channel());
                    int weight = String.valueOf(step.text()).length();
                    if (weight <= heaviestObject) {
                        frame.pass(step.text(), -step.channel(), weight, weight);
                    } else {
                        frame.begin(-step.channel());
                        STRINGS.serialize(step.text(), frame);
                        frame.commit(Frame.TIMESTAMPED_RECORD);
                    }
                }
                case BROADCAST -> writer.broadcast(step.text(), STRINGS);
                case EVENT -> writer.broadcastEvent((byte) 7, step.channel());
                case FLUSH -> writer.flush();
            }
        }
        writer.finish();
        return null;
    }

    public List<String> expected(int consumer) {
        List<String> lines = new ArrayList<>();
        for (Step step : steps) {
            if (step.action() == Action.EVENT) {
                lines.add("event 7 " + step.channel());
            } else if (step.action() == Action.BROADCAST) {
                lines.add(step.text());
            } else if (step.action() != Action.FLUSH && step.channel() == consumer) {
                lines.add(step.action() == Action.RECORD ? step.text() : -consumer + " " + step.text());
            }
        }
        return lines;
    }

    /** Runs the work on a thread of its own. */
    public static <T> Future<T> start(Callable<T> work) {
        FutureTask<T> task = new FutureTask<>(work);
        Thread thread = new Thread(task);
        thread.setDaemon(true);
        thread.start();
        return task;
    }
}
