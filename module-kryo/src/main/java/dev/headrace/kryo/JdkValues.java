package dev.headrace.kryo;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import com.esotericsoftware.kryo.serializers.DefaultSerializers.LocaleSerializer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.DoubleSummaryStatistics;
import java.util.IntSummaryStatistics;
import java.util.Locale;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Everyday classes of the JDK that are neither open nor serializable, written as what their public methods give. */
final class JdkValues<T> extends Serializer<T> {
    private final Function<T, Object[]> split;
    private final Function<Object[], T> join;

    private JdkValues(Function<T, Object[]> split, Function<Object[], T> join) {
        this.split = split;
        this.join = join;
    }

    static @Nullable Serializer<?> serializerOf(Class<?> type) {
        if (ByteBuffer.class.isAssignableFrom(type)) {
            return new JdkValues<>(JdkValues::splitBuffer, JdkValues::joinBuffer);
        }
        if (type == Locale.class) {
            return new WholeLocales();
        }
        if (type == Path.of("").getClass()) {
            return new JdkValues<Path>(path -> new Object[] {path.toString()}, parts -> Path.of((String) parts[0]));
        }
        if (type == Map.entry(0, 0).getClass()) {
            return new JdkValues<Map.Entry<?, ?>>(
                    entry -> new Object[] {entry.getKey(), entry.getValue()}, parts -> Map.entry(parts[0], parts[1]));
        }
        if (type == IntSummaryStatistics.class) {
            return new JdkValues<IntSummaryStatistics>(
                    all -> new Object[] {all.getCount(), all.getMin(), all.getMax(), all.getSum()},
                    parts ->
                            new IntSummaryStatistics((long) parts[0], (int) parts[1], (int) parts[2], (long) parts[3]));
        }
        if (type == LongSummaryStatistics.class) {
            return new JdkValues<LongSummaryStatistics>(
                    all -> new Object[] {all.getCount(), all.getMin(), all.getMax(), all.getSum()},
                    parts -> new LongSummaryStatistics(
                            (long) parts[0], (long) parts[1], (long) parts[2], (long) parts[3]));
        }
        return type == DoubleSummaryStatistics.class
                ? new JdkValues<DoubleSummaryStatistics>(
                        all -> new Object[] {all.getCount(), all.getMin(), all.getMax(), all.getSum()},
                        JdkValues::joinStatistics)
                : null;
    }

    private static DoubleSummaryStatistics joinStatistics(Object[] parts) {
        long count = (long) parts[0];
        double min = (double) parts[1];
        double max = (double) parts[2];
        double sum = (double) parts[3];
        if (!Double.isNaN(sum) || Double.isNaN(min)) {
            return new DoubleSummaryStatistics(count, min, max, sum);
        }
        // Opposite infinities give a sum that the constructor refuses, so they are added again.
        DoubleSummaryStatistics all = new DoubleSummaryStatistics(count - 1, min, min, Double.NEGATIVE_INFINITY);
        all.combine(new DoubleSummaryStatistics(1, max, max, Double.POSITIVE_INFINITY));
        return all;
    }

    private static Object[] splitBuffer(ByteBuffer buffer) {
        byte[] bytes = new byte[buffer.capacity()];
        buffer.duplicate().clear().get(bytes);
        return new Object[] {bytes, buffer.position(), buffer.limit(), buffer.order() == ByteOrder.BIG_ENDIAN};
    }

    private static ByteBuffer joinBuffer(Object[] parts) {
        return ByteBuffer.wrap((byte[]) parts[0])
                .limit((int) parts[2])
                .position((int) parts[1])
                .order((boolean) parts[3] ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
    }

    @Override
    public void write(Kryo kryo, Output output, T value) {
        ((HostedKryo) kryo).references().writeParts(value, () -> kryo.writeObject(output, split.apply(value)));
    }

    @Override
    public T read(Kryo kryo, Input input, Class<? extends T> type) {
        return join.apply(kryo.readObject(input, Object[].class));
    }

    /** Kryo's form of a locale has no room for a script or an extension, so there the variant is the language tag. */
    private static final class WholeLocales extends LocaleSerializer {
        private static final String TAGGED = "-";

        @Override
        public void write(Kryo kryo, Output output, Locale locale) {
            boolean fits = locale.equals(new Locale(locale.getLanguage(), locale.getCountry(), locale.getVariant()));
            super.write(kryo, output, fits ? locale : new Locale(TAGGED, "", locale.toLanguageTag()));
        }

        @Override
        protected Locale create(String language, String country, String variant) {
            return language.equals(TAGGED) ? Locale.forLanguageTag(variant) : new Locale(language, country, variant);
        }
    }
}
