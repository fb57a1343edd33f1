package dev.headrace.benchmarks.portable.nexmark;

import dev.headrace.benchmarks.portable.Input;
import dev.headrace.benchmarks.portable.nexmark.Events.Auction;
import dev.headrace.benchmarks.portable.nexmark.Events.Person;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.functions.co.KeyedCoProcessFunction;
import org.apache.flink.util.Collector;

/** Joins auctions with their sellers, whichever comes first and however far apart. */
@SuppressWarnings("NullAway.Init")
final class SellerJoin extends KeyedCoProcessFunction<Long, Person, Auction, Long> {
    private static final long serialVersionUID = 1L;

    private transient ValueState<Person> seller;
    private transient ListState<Long> waiting;

    @Override
    public void open(OpenContext context) {
        seller = getRuntimeContext().getState(new ValueStateDescriptor<>("seller", Person.class));
        waiting = getRuntimeContext().getListState(new ListStateDescriptor<>("waiting", Types.LONG));
    }

    @Override
    public void processElement1(Person person, Context context, Collector<Long> out) throws Exception {
        seller.update(person);
        for (long auction : waiting.get()) {
            out.collect(row(person, auction));
        }
        waiting.clear();
    }

    @Override
    public void processElement2(Auction auction, Context context, Collector<Long> out) throws Exception {
        Person person = seller.value();
        if (person == null) {
            waiting.add(auction.id());
        } else {
            out.collect(row(person, auction.id()));
        }
    }

    private static long row(Person person, long auction) {
        return Input.hash(auction, person.name().length() + 31L * person.city().length());
    }
}
