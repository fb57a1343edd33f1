package dev.headrace.benchmarks.portable.nexmark;

import dev.headrace.benchmarks.portable.nexmark.Events.Auction;
import dev.headrace.benchmarks.portable.nexmark.Events.Bid;
import dev.headrace.benchmarks.portable.nexmark.Events.Event;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.functions.co.KeyedCoProcessFunction;
import org.apache.flink.util.Collector;

/** When an auction expires, the highest bid that came while it was open wins, if it meets the reserve. */
@SuppressWarnings("NullAway.Init")
public final class Sales extends KeyedCoProcessFunction<Long, Auction, Bid, Sales.Sale> {
    private static final long serialVersionUID = 1L;

    private transient ValueState<Auction> auction;
    private transient ValueState<Long> best;
    private transient ListState<Bid> early;

    public record Sale(long auction, long seller, long category, long price, long time) {}

    static DataStream<Sale> of(DataStream<Event> events) {
        return Events.auctions(events)
                .keyBy(Auction::id)
                .connect(Events.bids(events).keyBy(Bid::auction))
                .process(new Sales());
    }

    @Override
    public void open(OpenContext context) {
        auction = getRuntimeContext().getState(new ValueStateDescriptor<>("auction", Auction.class));
        best = getRuntimeContext().getState(new ValueStateDescriptor<>("best", Types.LONG));
        early = getRuntimeContext().getListState(new ListStateDescriptor<>("early", Bid.class));
    }

    @Override
    public void processElement1(Auction opened, Context context, Collector<Sale> out) throws Exception {
        auction.update(opened);
        context.timerService().registerEventTimeTimer(opened.expires());
        for (Bid bid : early.get()) {
            consider(opened, bid);
        }
        early.clear();
    }

    @Override
    public void processElement2(Bid bid, Context context, Collector<Sale> out) throws Exception {
        Auction open = auction.value();
        if (open != null) {
            consider(open, bid);
        } else {
            // Its auction is either on its way or closed. No bid precedes its auction, so a timer tells which.
            early.add(bid);
            context.timerService().registerEventTimeTimer(bid.time() | 1023);
        }
    }

    private void consider(Auction open, Bid bid) throws Exception {
        if (bid.time() < open.expires() && bid.price() >= open.reserve()) {
            Long price = best.value();
            if (price == null || bid.price() > price) {
                best.update(bid.price());
            }
        }
    }

    @Override
    public void onTimer(long time, OnTimerContext context, Collector<Sale> out) throws Exception {
        Auction open = auction.value();
        if (open == null) {
            early.clear();
        } else if (time == open.expires()) {
            Long price = best.value();
            if (price != null) {
                out.collect(new Sale(open.id(), open.seller(), open.category(), price, time));
            }
            auction.clear();
            best.clear();
        }
    }
}
