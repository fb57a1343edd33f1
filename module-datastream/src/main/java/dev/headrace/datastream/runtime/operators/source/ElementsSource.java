package dev.headrace.datastream.runtime.operators.source;

import dev.headrace.datastream.connector.Boundedness;
import dev.headrace.datastream.connector.NumberRange;
import dev.headrace.datastream.connector.ResumableReader;
import dev.headrace.datastream.connector.Source;
import dev.headrace.datastream.connector.SplitReader;
import dev.headrace.datastream.job.InvalidProgramException;
import dev.headrace.datastream.spi.support.Shared;
import dev.headrace.memory.DataInputDeserializer;
import dev.headrace.memory.DataOutputSerializer;
import dev.headrace.serializers.keys.Spellings;
import dev.headrace.types.InvalidTypesException;
import dev.headrace.types.KeyEquivalence;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.TypeSerializer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Collection;
import java.util.List;

/** Given elements, serialized when the source is made so that later changes to them do not reach the job. */
public final class ElementsSource<T> implements Source<T, NumberRange>, Shared {
    private static final long serialVersionUID = 1L;
    private static final long SPREAD = 0x9e3779b97f4a7c15L;

    private final TypeInformation<T> type;
    private final TypeSerializer<T> serializer;
    private final byte[] bytes;
    private final int[] offsets;

    public ElementsSource(Collection<T> elements, TypeInformation<T> type, TypeSerializer<T> serializer) {
        this.type = type;
        this.serializer = serializer;
        DataOutputSerializer target = new DataOutputSerializer(256);
        offsets = new int[elements.size()];
        int index = 0;
        try {
            for (T element : elements) {
                offsets[index] = target.length();
                serializer.serialize(element, target);
                index++;
            }
        } catch (IOException | RuntimeException e) {
            throw new InvalidProgramException(
                    "Element %d of fromData cannot be serialized as %s: %s".formatted(index, type, e.getMessage()), e);
        }
        bytes = target.getCopyOfBuffer();
    }

    @Override
    public TypeInformation<T> getProducedType() {
        return type;
    }

    @Override
    public Boundedness getBoundedness() {
        return Boundedness.BOUNDED;
    }

    @Override
    public List<NumberRange> listSplits(int parallelism) {
        return new NumberRange(0, offsets.length - 1L).divide(parallelism);
    }

    /**
     * The order of a set may differ between JVMs. So where an element may hold one, its bytes count in any order, and its
     * hash as a key tells the rest.
     */
    @Override
    public long inputFingerprint() {
        boolean ordered = Spellings.hasFixedOrder(type);
        KeyEquivalence<T> contents = ordered || !type.isKeyType() ? null : type.createKeyEquivalence();
        TypeSerializer<T> own = serializer.duplicate();
        long digest = 0;
        for (int i = 0; i < offsets.length; i++) {
            digest = digest * SPREAD + (contents == null ? 0 : hashOf(i, own, contents));
            for (int at = offsets[i]; at < startOf(i + 1L); at++) {
                long mixed = (bytes[at] + 129L) * 0xbf58476d1ce4e5b9L;
                digest = (ordered ? digest * SPREAD : digest) + (mixed ^ (mixed >>> 29));
            }
        }
        return digest;
    }

    private long hashOf(int element, TypeSerializer<T> own, KeyEquivalence<T> contents) {
        try {
            T value = own.deserialize(
                    new DataInputDeserializer(bytes, offsets[element], bytes.length - offsets[element]));
            // The plain hash comes first, since it is the one that minds the depth.
            return contents.hash(value) + contents.saltedHash(value, SPREAD);
        } catch (InvalidTypesException holdsWhatIsNoKey) {
            return 0;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private int startOf(long element) {
        return element < offsets.length ? offsets[(int) element] : bytes.length;
    }

    @Override
    public long sizeOf(NumberRange split) {
        return split.size();
    }

    @Override
    public SplitReader<T> open(NumberRange split) {
        int start = startOf(split.first());
        DataInputDeserializer source = new DataInputDeserializer(bytes, start, bytes.length - start);
        TypeSerializer<T> own = serializer.duplicate();
        return new ResumableReader<T, NumberRange>() {
            private long left = split.last() - split.first() + 1;

            @Override
            public boolean advance() {
                return left-- > 0;
            }

            @Override
            public double fractionRead() {
                return 1 - (double) left / split.size();
            }

            @Override
            public NumberRange remainder() {
                return new NumberRange(split.last() - Math.max(0, left) + 1, split.last());
            }

            @Override
            public T current() throws IOException {
                return own.deserialize(source);
            }
        };
    }
}
