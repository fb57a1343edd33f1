package dev.headrace.datastream.spi.graph;

import dev.headrace.datastream.spi.plan.PlanPart;
import dev.headrace.types.TypeInformation;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.io.OutputStream;
import java.io.Serializable;
import java.lang.invoke.SerializedLambda;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.zip.CRC32C;
import java.util.zip.CheckedOutputStream;

/**
 * Sums up what a plan does: its functions' code and the values that they hold. Moving it within a source file changes
 * nothing. Any edit may, and so may a value that differs from run to run, so only equal sums say something.
 */
final class Fingerprints extends ObjectOutputStream {
    // A lambda's class is written before the name of its method, which is replaced by that method's code.
    private final Map<String, Class<?>> classes = new HashMap<>();
    private final IdentityHashMap<Object, SerializedLambda> lambdasByMethod = new IdentityHashMap<>();

    private Fingerprints(OutputStream target) throws IOException {
        super(target);
        enableReplaceObject(true);
    }

    static long of(PlanPart plan) {
        CRC32C sum = new CRC32C();
        try (Fingerprints stream = new Fingerprints(new CheckedOutputStream(nullOutputStream(), sum))) {
            stream.writeObject(plan);
        } catch (IOException e) {
            throw new IllegalStateException("A function that was serialized once cannot be again: " + e, e);
        }
        return sum.getValue();
    }

    @Override
    protected void writeClassDescriptor(ObjectStreamClass description) throws IOException {
        Class<?> type = description.forClass();
        classes.put(type.getName().replace('.', '/'), type);
        writeChars(type.isAnonymousClass() ? MethodDigest.of(type, null) : type.getName());
    }

    @Override
    protected Object replaceObject(Object object) {
        if (object instanceof SerializedLambda lambda && MethodDigest.isMadeUp(lambda.getImplMethodName())) {
            lambdasByMethod.put(lambda.getImplMethodName(), lambda);
        }
        SerializedLambda lambda = lambdasByMethod.get(object);
        Class<?> holder = lambda == null ? null : classes.get(lambda.getImplClass());
        if (holder != null) {
            return MethodDigest.of(holder, (String) object);
        }
        if (object instanceof TypeInformation<?>) {
            return object.toString();
        }
        boolean live = Blueprint.isShared(object) && !(object instanceof Record);
        return live || !(object instanceof Serializable) ? "" : object;
    }
}
