package dev.headrace.datastream.runtime.routing;

import dev.headrace.datastream.functions.KeySelector;
import dev.headrace.datastream.spi.state.KeyGroups;
import dev.headrace.types.KeyEquivalence;
import dev.headrace.types.TypeInformation;

/** Sends a record to the subtask that owns its key's group. */
class KeyRouter<T, K> implements Router<T> {
    private final KeySelector<T, K> keySelector;
    private final KeyEquivalence<K> equivalence;
    private final short[] channelByGroup;
    private long lastKeyTag;

    KeyRouter(Context context, KeySelector<T, K> keySelector, TypeInformation<K> keyType) {
        this.keySelector = keySelector;
        equivalence = keyType.createKeyEquivalence();
        channelByGroup = new short[context.keyGroups()];
        for (int group = 0; group < channelByGroup.length; group++) {
            channelByGroup[group] = (short) KeyGroups.ownerOf(group, context.keyGroups(), context.channels());
        }
    }

    @Override
    public int channelOf(T value) throws Exception {
        K key = KeyGroups.requireKey(keySelector.getKey(value));
        // What the equivalence would say, but a box that is passed on stays on the heap.
        int hash = key instanceof Long number ? Long.hashCode(number) : equivalence.hash(key);
        lastKeyTag = key instanceof Long number ? number : hash;
        return channelByGroup[KeyGroups.groupOf(hash, channelByGroup.length)];
    }

    @Override
    public long lastKeyTag() {
        return lastKeyTag;
    }

    @Override
    public long keyPrefixOf(T value) throws Exception {
        K key = keySelector.getKey(value);
        // A fixed salt, so that keys come in the same order on every run. Crafted collisions cost only heap.
        return key instanceof Long number ? number ^ Long.MIN_VALUE : equivalence.saltedHash(key, 0x5851F42D4C957F2DL);
    }
}
