package dev.headrace.kryo;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.KryoException;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import dev.headrace.types.spi.FallbackHost;
import dev.headrace.types.spi.ObjectForm;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** An object that is not written by its own fields: a constant, one with an encoding of its own, or one with a stand-in. */
final class OtherForms {
    /** The first tag that a caller may give a meaning of its own. */
    static final int FIRST_FREE_TAG = 4;

    private static final int CONSTANT = 1;
    private static final int ENCODED = 2;
    private static final int STAND_IN = 3;

    private final ObjectForm form;
    private final Consumer<Output> marker;
    private final @Nullable BuiltInValues encoded;

    /** The marker is what tells these forms from the usual one. */
    OtherForms(ObjectForm form, FallbackHost host, Consumer<Output> marker) {
        this.form = form;
        this.marker = marker;
        encoded = form.isEncoded() ? new BuiltInValues(host.builtIn(Object.class)) : null;
    }

    /** Writes the marker, a tag and the value; or returns false. */
    boolean write(HostedKryo kryo, Output output, Object value, boolean byStandIn) {
        String name = form.constantName(value);
        Object standIn = name == null && encoded == null && byStandIn ? form.standInFor(value) : null;
        if (name == null && encoded == null && standIn == null) {
            return false;
        }
        marker.accept(output);
        if (encoded != null) {
            output.writeByte(ENCODED);
            encoded.write(kryo, output, value);
        } else if (name != null) {
            output.writeByte(CONSTANT);
            output.writeString(name);
        } else {
            output.writeByte(STAND_IN);
            kryo.references().writeParts(value, () -> kryo.writeClassAndObject(output, standIn));
        }
        return true;
    }

    /** Reads what follows the tag. */
    Object read(int tag, Kryo kryo, Input input, Class<?> type) {
        if (tag == ENCODED && encoded != null) {
            return encoded.read(kryo, input, type);
        }
        return switch (tag) {
            case CONSTANT -> form.constant(input.readString());
            case STAND_IN -> kryo.readClassAndObject(input);
            default -> throw new KryoException("A " + type.getName() + " has no form " + tag + ".");
        };
    }
}
