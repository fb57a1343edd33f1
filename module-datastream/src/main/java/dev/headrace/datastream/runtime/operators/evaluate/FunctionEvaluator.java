package dev.headrace.datastream.runtime.operators.evaluate;

import dev.headrace.datastream.spi.operator.Emitter;
import dev.headrace.datastream.spi.operator.OperatorContext;
import dev.headrace.datastream.spi.plan.WindowCall;
import dev.headrace.datastream.spi.state.KeyedStates;
import dev.headrace.datastream.spi.state.WindowStates;
import dev.headrace.datastream.windowing.Window;
import dev.headrace.datastream.windowing.WindowContext;
import dev.headrace.types.TypeInformation;
import java.util.Collections;
import java.util.List;

/** Calls the user's window function, with the window's key current. */
public class FunctionEvaluator<K, W extends Window, V, IN, OUT> implements WindowEvaluator<K, W, V> {
    private final WindowCall<K, W, IN, OUT> call;
    private final boolean folded;
    private final Emitter<OUT> out;
    private final KeyedStates<K> keys;
    private final WindowStates windowStates;
    private final WindowScope<W> scope;
    private final WindowContext<W> callContext;

    FunctionEvaluator(
            OperatorContext<OUT> context,
            TypeInformation<K> keyType,
            WindowCall<K, W, IN, OUT> call,
            boolean folded,
            boolean merging) {
        this.call = call;
        this.folded = folded;
        out = Emitter.of(context);
        context.manage(call.function());
        keys = context.state().keyedStates(keyType);
        windowStates = context.state().windowStates();
        scope = new WindowScope<>(context.mailbox(), out, keys, merging ? null : windowStates);
        callContext = call.contextFor(scope);
    }

    @Override
    @SuppressWarnings("unchecked")
    public void fire(K key, W window, V contents) throws Exception {
        enter(key, window);
        call.apply(key, callContext, folded ? Collections.singletonList((IN) contents) : (List<IN>) contents, out);
    }

    @Override
    public void clear(K key, W window) throws Exception {
        enter(key, window);
        call.clear(callContext);
        windowStates.enter(null);
    }

    private void enter(K key, W window) {
        keys.setKey(key);
        scope.window = window;
        out.at(window.maxTimestamp());
    }

    @Override
    public void watermark(long time) {
        scope.watermark = time;
    }
}
