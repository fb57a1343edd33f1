package dev.headrace.cep.nfa;

import static java.util.Objects.requireNonNull;

import dev.headrace.datastream.spi.state.Layouts;
import dev.headrace.datastream.spi.state.StateCodec;
import dev.headrace.memory.DataInputView;
import dev.headrace.memory.DataOutputView;
import dev.headrace.memory.MalformedDataException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/**
 * Stores {@link Runs} with their sharing intact: each event once, and each piece of history once. See
 * docs/internals/pattern-matching.md.
 */
public final class RunsCodec implements StateCodec<Runs> {
    private final StateCodec<Object> events;

    public RunsCodec(StateCodec<Object> events) {
        this.events = events;
    }

    @Override
    public void write(Runs runs, DataOutputView target) throws IOException {
        IdentityHashMap<Run, Integer> indexes = new IdentityHashMap<>(2 * runs.size());
        List<Run> pieces = new ArrayList<>();
        Collection<Run> held = runs.held == null ? List.of() : runs.held;
        for (Run run = runs.first; run != null; run = run.next) {
            list(run, pieces, indexes);
        }
        for (Run run : held) {
            list(run, pieces, indexes);
        }
        target.writeLong(runs.wakeTime());
        target.writeLong(runs.events);
        target.writeVarInt(runs.history);
        writePieces(pieces, indexes, target);
        target.writeVarInt(runs.size);
        for (Run run = runs.first; run != null; run = run.next) {
            target.writeVarInt(requireNonNull(indexes.get(run)));
            target.writeVarInt(run.state);
        }
        target.writeVarInt(held.size());
        for (Run run : held) {
            target.writeVarInt(requireNonNull(indexes.get(run)));
        }
    }

    private static void list(Run last, List<Run> pieces, IdentityHashMap<Run, Integer> indexes) {
        int from = pieces.size();
        for (Run run = last; run != null && !indexes.containsKey(run); run = run.previous) {
            pieces.add(run);
        }
        Collections.reverse(pieces.subList(from, pieces.size()));
        for (int i = from; i < pieces.size(); i++) {
            indexes.put(pieces.get(i), i);
        }
    }

    private void writePieces(List<Run> pieces, IdentityHashMap<Run, Integer> indexes, DataOutputView target)
            throws IOException {
        Map<Long, Integer> written = new HashMap<>();
        target.writeVarInt(pieces.size());
        for (Run piece : pieces) {
            target.writeVarInt(piece.previous == null ? 0 : requireNonNull(indexes.get(piece.previous)) + 1);
            target.writeVarInt(piece.step);
            int count = written.size();
            Integer known = written.putIfAbsent(piece.number, count);
            target.writeVarInt(known == null ? count : known);
            if (known == null) {
                target.writeLong(piece.number);
                target.writeLong(piece.time);
                events.write(piece.event, target);
            }
        }
    }

    @Override
    public Runs read(DataInputView source) throws IOException {
        Runs runs = new Runs();
        runs.deadline = Long.MIN_VALUE;
        runs.wakeAt(source.readLong());
        runs.events = source.readLong();
        runs.history = source.readVarInt();
        runs.sizeWhenCounted = Integer.MAX_VALUE;
        List<Run> pieces = readPieces(source);
        runs.size = Layouts.readCount(source);
        Run last = null;
        for (int i = 0; i < runs.size; i++) {
            Run run = at(pieces, source.readVarInt());
            run.state = source.readVarInt();
            if (last == null) {
                runs.first = run;
            } else {
                last.next = run;
            }
            last = run;
        }
        for (int left = Layouts.readCount(source); left > 0; left--) {
            Matcher.hold(runs, at(pieces, source.readVarInt()));
        }
        return runs;
    }

    private List<Run> readPieces(DataInputView source) throws IOException {
        List<Run> pieces = new ArrayList<>();
        List<Run> firstUses = new ArrayList<>();
        for (int left = Layouts.readCount(source); left > 0; left--) {
            int extended = source.readVarInt();
            Run previous = extended == 0 ? null : at(pieces, extended - 1);
            int step = source.readVarInt();
            int event = source.readVarInt();
            if (event == firstUses.size()) {
                long number = source.readLong();
                long time = source.readLong();
                firstUses.add(new Run(events.read(source), time, number, step, previous));
            }
            Run use = at(firstUses, event);
            pieces.add(new Run(use.event, use.time, use.number, step, previous));
        }
        return pieces;
    }

    private static Run at(List<Run> runs, int index) throws MalformedDataException {
        if (index < 0 || index >= runs.size()) {
            throw new MalformedDataException("The data is corrupt: a partial match refers to an event that it lacks.");
        }
        return runs.get(index);
    }
}
