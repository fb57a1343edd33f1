package dev.headrace.serializers.keys;

import dev.headrace.serializers.encoded.Encoding;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Protobuf's and Avro's values, by their bytes: their own hashes depend on the JVM, or on the library's version. */
final class EncodedEquivalence extends Equivalence {
    private final Encoding encoding;
    private final RuntimeEquivalence others = new RuntimeEquivalence();

    EncodedEquivalence(Encoding encoding) {
        this.encoding = encoding;
    }

    @Override
    public int hash(@Nullable Object key) {
        return key != null && encoding.covers(key) ? Long.hashCode(saltedHash(key, 0)) : others.hash(key);
    }

    @Override
    public boolean equivalent(@Nullable Object first, @Nullable Object second) {
        boolean firstCovered = first != null && encoding.covers(first);
        boolean secondCovered = second != null && encoding.covers(second);
        if (first == null || second == null || !firstCovered || !secondCovered) {
            return firstCovered == secondCovered && others.equivalent(first, second);
        }
        return encoding.areKnownEqual(first, second)
                || Arrays.equals(encoding.keyBytes(first), encoding.keyBytes(second));
    }

    @Override
    public long saltedHash(@Nullable Object key, long salt) {
        return key != null && encoding.covers(key)
                ? ContentHash.ofBytes(encoding.keyBytes(key), salt)
                : others.saltedHash(key, salt);
    }
}
