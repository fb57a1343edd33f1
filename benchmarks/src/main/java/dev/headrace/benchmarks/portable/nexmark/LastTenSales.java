package dev.headrace.benchmarks.portable.nexmark;

import dev.headrace.benchmarks.portable.Input;
import dev.headrace.benchmarks.portable.nexmark.Sales.Sale;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.state.MapState;
import org.apache.flink.api.common.state.MapStateDescriptor;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.functions.KeyedProcessFunction;
import org.apache.flink.util.Collector;

/** After each sale, in the order of event time, the average price of the seller's last ten. */
@SuppressWarnings("NullAway.Init")
final class LastTenSales extends KeyedProcessFunction<Long, Sale, Long> {
    private static final long serialVersionUID = 1L;
    private static final int KEPT = 10;

    private transient MapState<Long, List<Sale>> pendingByTime;
    private transient ValueState<long[]> prices;

    @Override
    public void open(OpenContext context) {
        pendingByTime = getRuntimeContext()
                .getMapState(
                        new MapStateDescriptor<>("pending", Types.LONG, Types.LIST(TypeInformation.of(Sale.class))));
        prices = getRuntimeContext().getState(new ValueStateDescriptor<>("prices", long[].class));
    }

    @Override
    public void processElement(Sale sale, Context context, Collector<Long> out) throws Exception {
        List<Sale> pending = Objects.requireNonNullElseGet(pendingByTime.get(sale.time()), ArrayList::new);
        pending.add(sale);
        pendingByTime.put(sale.time(), pending);
        context.timerService().registerEventTimeTimer(sale.time());
    }

    @Override
    public void onTimer(long time, OnTimerContext context, Collector<Long> out) throws Exception {
        List<Sale> due = pendingByTime.get(time);
        pendingByTime.remove(time);
        due.sort(Comparator.comparingLong(Sale::auction));
        long[] last = Objects.requireNonNullElse(prices.value(), new long[0]);
        for (Sale sale : due) {
            last = Arrays.copyOfRange(last, last.length == KEPT ? 1 : 0, last.length + 1);
            last[last.length - 1] = sale.price();
            out.collect(Input.hash(sale.auction(), Arrays.stream(last).sum() / last.length));
        }
        prices.update(last);
    }
}
