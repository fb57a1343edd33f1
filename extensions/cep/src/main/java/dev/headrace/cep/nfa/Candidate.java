package dev.headrace.cep.nfa;

import dev.headrace.cep.pattern.IterativeCondition;
import dev.headrace.datastream.spi.operator.Mailbox;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The event that is on offer, and the partial match to which it is offered, as a condition sees them. */
final class Candidate implements IterativeCondition.Context<Object> {
    private final List<String> names;
    private final Mailbox clock;

    // Differs for every event.
    long round;
    Object event = "";
    long time;

    @Nullable
    Run run;

    Candidate(List<String> names, Mailbox clock) {
        this.names = names;
        this.clock = clock;
    }

    @Override
    public List<Object> getEventsForPattern(String name) {
        int step = names.indexOf(name);
        int count = 0;
        for (Run earlier = run; earlier != null; earlier = earlier.previous) {
            count += earlier.step == step ? 1 : 0;
        }
        Object[] events = new Object[count];
        for (Run earlier = run; earlier != null && count > 0; earlier = earlier.previous) {
            if (earlier.step == step) {
                events[--count] = earlier.event;
            }
        }
        return Arrays.asList(events);
    }

    @Override
    public long timestamp() {
        return time;
    }

    @Override
    public long currentProcessingTime() {
        return clock.now();
    }
}
