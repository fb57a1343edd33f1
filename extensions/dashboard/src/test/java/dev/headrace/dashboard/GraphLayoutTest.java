package dev.headrace.dashboard;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headrace.dashboard.Drawing.Arrow;
import dev.headrace.dashboard.Drawing.Box;
import dev.headrace.dashboard.Drawing.Card;
import dev.headrace.datastream.job.JobClient;
import dev.headrace.datastream.job.JobStats;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class GraphLayoutTest {
    @Test
    void nothingOverlapsInAJobOfFiftyOperators() throws Exception {
        JobStats stats;
        try (JobClient job = Jobs.large()) {
            stats = job.getStats();
        }

        Drawing drawing = GraphLayout.of(stats);

        assertThat(stats.operators()).hasSize(50);
        assertThat(drawing.cards()).hasSameSizeAs(stats.chains());
        assertThat(drawing.arrows())
                .hasSameSizeAs(
                        stats.edges().stream().filter(edge -> !edge.chained()).toList());
        List<Box> boxes = Stream.concat(
                        drawing.cards().stream().map(Card::box),
                        drawing.arrows().stream().map(Arrow::label))
                .toList();
        for (Box box : boxes) {
            assertThat(boxes).filteredOn(other -> overlap(box, other)).containsExactly(box);
            assertThat(box.x()).isBetween(0.0, drawing.width() - box.width());
            assertThat(box.y()).isBetween(0.0, drawing.height() - box.height());
        }
    }

    private static boolean overlap(Box a, Box b) {
        return a.x() < b.x() + b.width()
                && b.x() < a.x() + a.width()
                && a.y() < b.y() + b.height()
                && b.y() < a.y() + a.height();
    }
}
