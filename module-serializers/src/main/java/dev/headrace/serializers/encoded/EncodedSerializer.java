package dev.headrace.serializers.encoded;

import dev.headrace.memory.DataInputView;
import dev.headrace.memory.DataOutputView;
import dev.headrace.memory.MalformedDataException;
import dev.headrace.serializers.builtin.BuiltinSerializer;
import dev.headrace.serializers.builtin.Depth;
import dev.headrace.serializers.builtin.SerializerContext;
import dev.headrace.types.EncodedTypeInfo;
import dev.headrace.types.InvalidTypesException;
import dev.headrace.types.TypeSerializer;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A value in its library's own {@link Encoding}. */
public final class EncodedSerializer extends BuiltinSerializer<Object> {
    private static final long serialVersionUID = 1L;
    private static final int NULL = 0;
    private static final int OTHER_CLASS = 1;

    private final transient Encoding encoding;
    private final transient Encoding.Reader reader;
    private final boolean immutable;
    private volatile @Nullable BuiltinSerializer<Object> others;

    public EncodedSerializer(SerializerContext context) {
        super(context);
        encoding = Encodings.of((EncodedTypeInfo<?>) type, context.config());
        reader = encoding::read;
        immutable = encoding.isImmutable();
    }

    public Encoding encoding() {
        return encoding;
    }

    @Override
    public void serialize(@Nullable Object value, DataOutputView target) throws IOException {
        if (value == null) {
            target.write(NULL);
        } else if (encoding.covers(value)) {
            try {
                encoding.write(value, target);
            } catch (StackOverflowError e) {
                throw new InvalidTypesException(
                        Depth.exceeded(type, context.config().getMaxDepth()));
            }
        } else {
            target.write(OTHER_CLASS);
            others().serialize(value, target);
        }
    }

    @Override
    public Object deserialize(DataInputView source) throws IOException {
        return deserialize(source, reader);
    }

    /** The same for the bytes of another version of the type. */
    public Object deserialize(DataInputView source, Encoding.Reader version) throws IOException {
        int first = source.readVarInt();
        if (first == NULL || first == OTHER_CLASS) {
            return first == NULL ? orNull(null) : others().deserialize(source);
        }
        DataInputView frame = source.slice(first - 2);
        Object value;
        try {
            value = version.read(frame);
        } catch (MalformedDataException e) {
            throw e;
        } catch (IOException | RuntimeException e) {
            throw new MalformedDataException("The data is corrupt, or no longer a valid " + type + ": " + e, e);
        } catch (StackOverflowError e) {
            throw new MalformedDataException(
                    Depth.exceeded(type, context.config().getMaxDepth()));
        }
        if (frame.available() > 0) {
            throw new MalformedDataException(
                    "The data is corrupt: " + frame.available() + " bytes follow a " + type + ".");
        }
        return value;
    }

    @Override
    public void skip(DataInputView source) throws IOException {
        skip(source, others());
    }

    public static void skip(DataInputView source, TypeSerializer<Object> others) throws IOException {
        int first = source.readVarInt();
        if (first == OTHER_CLASS) {
            others.skip(source);
        } else if (first != NULL) {
            source.skipBytesToRead(first - 2);
        }
    }

    @Override
    public Object copy(@Nullable Object value) {
        if (value == null || immutable) {
            return orNull(value);
        }
        return encoding.covers(value) ? encoding.copy(value) : others().copy(value);
    }

    @Override
    public boolean isImmutableType() {
        return immutable;
    }

    @Override
    public int weigh(@Nullable Object value) {
        return value != null && encoding.covers(value)
                ? (int) Math.min(HEAVY, encoding.weigh(value))
                : super.weigh(value);
    }

    private BuiltinSerializer<Object> others() {
        BuiltinSerializer<Object> known = others;
        if (known == null) {
            known = context.selfDescribing(type);
            others = known;
        }
        return known;
    }
}
