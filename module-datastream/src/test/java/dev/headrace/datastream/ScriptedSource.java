package dev.headrace.datastream;

import dev.headrace.datastream.connector.Boundedness;
import dev.headrace.datastream.connector.PushSource;
import dev.headrace.datastream.connector.Source;
import dev.headrace.datastream.connector.SplitReader;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** An endless source of timestamps, whose splits the test feeds. */
final class ScriptedSource implements Source<Long, String> {
    private static final long serialVersionUID = 1L;

    private final ArrayList<PushSource<Long>> splits = new ArrayList<>();
    private boolean inTurn;

    ScriptedSource(int count) {
        for (int i = 0; i < count; i++) {
            splits.add(new PushSource<>(Long.class));
        }
    }

    ScriptedSource inTurn() {
        inTurn = true;
        return this;
    }

    @Override
    public boolean readsSplitsInTurn() {
        return inTurn;
    }

    PushSource<Long> split(int index) {
        return splits.get(index);
    }

    @Override
    public TypeInformation<Long> getProducedType() {
        return Types.LONG;
    }

    @Override
    public Boundedness getBoundedness() {
        return Boundedness.CONTINUOUS_UNBOUNDED;
    }

    @Override
    public List<String> listSplits(int parallelism) {
        return IntStream.range(0, splits.size())
                .mapToObj(index -> "orders-" + index)
                .toList();
    }

    @Override
    public SplitReader<Long> open(String split) {
        return split(Integer.parseInt(split.substring("orders-".length()))).open(split);
    }
}
