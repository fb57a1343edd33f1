package dev.headrace.formats.json;

import com.fasterxml.jackson.annotation.JsonFormat;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.BeanProperty;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.deser.std.DelegatingDeserializer;
import tools.jackson.databind.exc.InvalidFormatException;

/** Reads a {@link Scalar} in place of Jackson's deserializer, unless annotations say how the value is written. */
final class TolerantValue extends DelegatingDeserializer {
    final Scalar scalar;
    final boolean jacksonFirst;

    TolerantValue(ValueDeserializer<?> standard, Scalar scalar, boolean jacksonFirst) {
        super(standard);
        this.scalar = scalar;
        this.jacksonFirst = jacksonFirst;
    }

    static boolean isFormatted(JsonFormat.Value format) {
        return !format.equals(JsonFormat.Value.empty());
    }

    @Override
    protected ValueDeserializer<?> newDelegatingInstance(ValueDeserializer<?> standard) {
        return new TolerantValue(standard, scalar, jacksonFirst);
    }

    @Override
    public ValueDeserializer<?> createContextual(DeserializationContext context, @Nullable BeanProperty property) {
        ValueDeserializer<?> standard =
                context.handleSecondaryContextualization(_delegatee, property, context.constructType(handledType()));
        JsonFormat.Value format = findFormatOverrides(context, property, handledType());
        if (!isFormatted(format)) {
            return _newIfChanged(standard);
        }
        // A shape alone says nothing of the spelling.
        return format.equals(JsonFormat.Value.forShape(format.getShape()))
                ? new TolerantValue(standard, scalar, true)
                : standard;
    }

    @Override
    public @Nullable Object deserialize(JsonParser parser, DeserializationContext context) {
        if (jacksonFirst) {
            try {
                return _delegatee.deserialize(parser, context);
            } catch (InvalidFormatException e) {
                // The release wrote a constant's own name, and a time in its own way, whatever the annotations say now.
                if (!parser.hasToken(JsonToken.VALUE_STRING)) {
                    throw e;
                }
            }
        }
        return scalar.read(parser, context);
    }

    @Override
    public @Nullable Object getNullValue(DeserializationContext context) {
        return scalar.absent();
    }
}
