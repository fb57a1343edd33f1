package dev.headrace.memory.sort;

import dev.headrace.memory.DataInputDeserializer;
import dev.headrace.memory.DataInputView;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Merges sorted runs in a tournament of losers. Of equal records, that of the earlier run comes first. */
final class MergedRecords extends SortedRecords {
    private final SortedRecords[] runs;
    private final @Nullable TieBreaker tieBreaker;
    private final DataInputDeserializer first = new DataInputDeserializer();
    private final DataInputDeserializer second = new DataInputDeserializer();
    private final boolean[] ended;
    // Each run's prefix, shifted to compare as signed; the largest once the run has ended.
    private final long[] heads;
    // Run r is leaf r + runs.length, and node n plays in n / 2. Each node holds the run that lost there.
    private final int[] losers;
    private int winner = -1;

    MergedRecords(List<SortedRecords> runs, @Nullable TieBreaker tieBreaker) {
        super(runs.get(0).record);
        this.runs = runs.toArray(new SortedRecords[0]);
        this.tieBreaker = tieBreaker;
        ended = new boolean[runs.size()];
        heads = new long[runs.size()];
        losers = new int[runs.size()];
    }

    @Override
    public boolean next() throws IOException {
        winner = winner < 0 ? playFirst(1) : replay(winner);
        SortedRecords best = runs[winner];
        prefix = best.prefix;
        secondPrefix = best.secondPrefix;
        record = best.record;
        return !ended[winner];
    }

    private int playFirst(int node) throws IOException {
        if (node >= runs.length) {
            advance(node - runs.length);
            return node - runs.length;
        }
        losers[node] = playFirst(2 * node);
        return play(node, playFirst(2 * node + 1));
    }

    private int replay(int run) throws IOException {
        advance(run);
        int best = run;
        for (int node = (run + runs.length) >>> 1; node > 0; node >>>= 1) {
            best = play(node, best);
        }
        return best;
    }

    private void advance(int run) throws IOException {
        if (runs[run].next()) {
            heads[run] = runs[run].prefix ^ Long.MIN_VALUE;
        } else {
            heads[run] = Long.MAX_VALUE;
            ended[run] = true;
        }
    }

    private int play(int node, int challenger) throws IOException {
        int holder = losers[node];
        boolean holderWins =
                heads[holder] == heads[challenger] ? winsTie(holder, challenger) : heads[holder] < heads[challenger];
        losers[node] = holderWins ? challenger : holder;
        return holderWins ? holder : challenger;
    }

    private boolean winsTie(int run, int other) throws IOException {
        if (ended[run] || ended[other]) {
            return ended[other];
        }
        int order = Long.compareUnsigned(runs[run].secondPrefix, runs[other].secondPrefix);
        if (order == 0 && tieBreaker != null) {
            order = tieBreaker.compare(peek(runs[run].record, first), peek(runs[other].record, second));
        }
        return order == 0 ? run < other : order < 0;
    }

    private static DataInputView peek(DataInputView record, DataInputDeserializer copy) throws IOException {
        copy.setBuffer(record.array(), record.take(0), record.available());
        return copy;
    }
}
