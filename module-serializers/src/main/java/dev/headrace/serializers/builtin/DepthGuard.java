package dev.headrace.serializers.builtin;

import dev.headrace.memory.DataInputView;
import dev.headrace.memory.DataOutputView;
import dev.headrace.memory.MalformedDataException;
import dev.headrace.types.InvalidTypesException;
import java.io.IOException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Stands for a serializer that may lead back here. It finds that one on first use, and enforces the depth limit. */
public final class DepthGuard extends BuiltinSerializer<Object> {
    private static final long serialVersionUID = 1L;
    private static final int DEEPEST_WEIGHED = 3;

    private final transient Supplier<BuiltinSerializer<Object>> supplier;
    private final int limit;
    private volatile @Nullable BuiltinSerializer<Object> guarded;

    public DepthGuard(SerializerContext context, Supplier<BuiltinSerializer<Object>> supplier) {
        super(context);
        this.supplier = supplier;
        limit = context.config().getMaxDepth();
    }

    public BuiltinSerializer<Object> guarded() {
        BuiltinSerializer<Object> known = guarded;
        if (known == null) {
            known = supplier.get();
            guarded = known;
        }
        return known;
    }

    @Override
    public void serialize(Object value, DataOutputView target) throws IOException {
        int[] depth = Depth.counter();
        try {
            if (++depth[0] > limit && value != null) {
                throw new InvalidTypesException(Depth.exceeded(type, limit));
            }
            guarded().serialize(value, target);
        } catch (StackOverflowError e) {
            throw new InvalidTypesException(overflow(depth, e));
        } finally {
            depth[0]--;
        }
    }

    @Override
    public Object deserialize(DataInputView source) throws IOException {
        return read(source, true);
    }

    @Override
    public void skip(DataInputView source) throws IOException {
        read(source, false);
    }

    private Object read(DataInputView source, boolean wanted) throws IOException {
        int[] depth = Depth.counter();
        try {
            if (++depth[0] > limit && source.peek() != 0) {
                throw new MalformedDataException(Depth.exceeded(type, limit));
            }
            if (wanted) {
                return guarded().deserialize(source);
            }
            guarded().skip(source);
            return orNull(null);
        } catch (StackOverflowError e) {
            throw new MalformedDataException(overflow(depth, e));
        } finally {
            depth[0]--;
        }
    }

    @Override
    public Object copy(Object value) {
        int[] depth = Depth.counter();
        try {
            if (++depth[0] > limit && value != null) {
                throw new InvalidTypesException(Depth.exceeded(type, limit));
            }
            return guarded().copy(value);
        } catch (StackOverflowError e) {
            throw new InvalidTypesException(overflow(depth, e));
        } finally {
            depth[0]--;
        }
    }

    /** A value that may contain itself is followed only a little way, since each level could multiply the work. */
    @Override
    public int weigh(@Nullable Object value) {
        if (value == null) {
            return 0;
        }
        int[] depth = Depth.counter();
        try {
            return ++depth[0] > Math.min(limit, DEEPEST_WEIGHED)
                    ? HEAVY
                    : guarded().weigh(value);
        } finally {
            depth[0]--;
        }
    }

    /** Only the outermost guard has the stack to spare for a message. */
    private String overflow(int[] depth, StackOverflowError error) {
        if (depth[0] > 1) {
            throw error;
        }
        return Depth.exceeded(type, limit);
    }
}
