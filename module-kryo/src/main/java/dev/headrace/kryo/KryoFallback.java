package dev.headrace.kryo;

import dev.headrace.types.TypeSerializer;
import dev.headrace.types.spi.FallbackFactory;
import dev.headrace.types.spi.FallbackHost;
import java.util.function.Supplier;
import org.objenesis.strategy.StdInstantiatorStrategy;

/** The service's entry point. It names no class of Kryo, so that none loads before a value needs it. */
public final class KryoFallback implements FallbackFactory {
    @Override
    public TypeSerializer<Object> serializer(Class<?> declared, FallbackHost host) {
        return new KryoSerializer(declared, host);
    }

    @Override
    public Supplier<Object> blankInstances(Class<?> type) {
        return new StdInstantiatorStrategy().newInstantiatorOf(type)::newInstance;
    }
}
