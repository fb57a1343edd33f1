package dev.headrace.datastream.conformance;

import dev.headrace.memory.DataInputView;
import dev.headrace.memory.DataOutputView;
import dev.headrace.types.KeyEquivalence;
import dev.headrace.types.SerializerConfig;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.TypeSerializer;
import java.io.IOException;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicLong;

/** A key whose hash code is that of all others. It counts how often it is compared or read, in one test at a time. */
record Clash(int id) {
    static final AtomicLong WORK = new AtomicLong();
    static final TypeInformation<Clash> TYPE = new Type();

    @Override
    public boolean equals(Object other) {
        WORK.incrementAndGet();
        return other instanceof Clash that && id == that.id;
    }

    @Override
    public int hashCode() {
        return 7;
    }

    private static final class Type extends TypeInformation<Clash> implements KeyEquivalence<Clash> {
        private static final long serialVersionUID = 1L;

        @Override
        public Class<Clash> getTypeClass() {
            return Clash.class;
        }

        @Override
        public TypeSerializer<Clash> createSerializer(SerializerConfig config) {
            return new Serializer();
        }

        @Override
        public KeyEquivalence<Clash> createKeyEquivalence() {
            return this;
        }

        @Override
        public int hash(Clash key) {
            return key.hashCode();
        }

        @Override
        public boolean equivalent(Clash first, Clash second) {
            return first.equals(second);
        }

        @Override
        public long saltedHash(Clash key, long salt) {
            return new SplittableRandom(salt + key.id).nextLong();
        }
    }

    public static final class Serializer extends TypeSerializer<Clash> {
        private static final long serialVersionUID = 1L;

        @Override
        public void serialize(Clash key, DataOutputView target) throws IOException {
            target.writeInt(key.id);
        }

        @Override
        public Clash deserialize(DataInputView source) throws IOException {
            WORK.incrementAndGet();
            return new Clash(source.readInt());
        }

        @Override
        public Clash copy(Clash key) {
            return key;
        }
    }
}
