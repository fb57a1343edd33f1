package dev.headrace.cep.rules;

import dev.headrace.cep.nfa.Progress;
import dev.headrace.cep.nfa.Runs;
import dev.headrace.datastream.spi.state.Layouts;
import dev.headrace.datastream.spi.state.StateCodec;
import dev.headrace.datastream.spi.state.StateLayout;
import dev.headrace.memory.DataInputView;
import dev.headrace.memory.DataOutputView;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** One key's partial matches of all rules. */
final class RuleProgress extends Progress {
    static final StateLayout<RuleProgress> LAYOUT = new StateLayout<>() {
        @Override
        public String id() {
            return "cep-rules-1";
        }

        @Override
        public StateCodec<RuleProgress> codec(List<StateCodec<Object>> parts) {
            return new Codec(parts.get(0));
        }
    };

    /** None is empty. */
    final Map<String, Runs> runsByRuleId = new LinkedHashMap<>(4);

    @Override
    public boolean isEmpty() {
        return runsByRuleId.isEmpty();
    }

    @Override
    public long due() {
        long due = Long.MAX_VALUE;
        for (Runs runs : runsByRuleId.values()) {
            due = Math.min(due, runs.due());
        }
        return due;
    }

    /** The wake-up time and the count, then each rule's id and runs. */
    private record Codec(StateCodec<Object> runs) implements StateCodec<RuleProgress> {
        @Override
        public void write(RuleProgress progress, DataOutputView target) throws IOException {
            target.writeLong(progress.wakeTime());
            target.writeVarInt(progress.runsByRuleId.size());
            for (Map.Entry<String, Runs> entry : progress.runsByRuleId.entrySet()) {
                target.writeString(entry.getKey());
                runs.write(entry.getValue(), target);
            }
        }

        @Override
        public RuleProgress read(DataInputView source) throws IOException {
            RuleProgress progress = new RuleProgress();
            progress.wakeAt(source.readLong());
            for (int left = Layouts.readCount(source); left > 0; left--) {
                progress.runsByRuleId.put(String.valueOf(source.readString()), (Runs) runs.read(source));
            }
            return progress;
        }
    }
}
