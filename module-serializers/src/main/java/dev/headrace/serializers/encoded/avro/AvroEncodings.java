package dev.headrace.serializers.encoded.avro;

import dev.headrace.serializers.encoded.Encoding;
import dev.headrace.types.EncodedTypeInfo;
import dev.headrace.types.InvalidTypesException;
import dev.headrace.types.SerializerConfig;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericContainer;
import org.apache.avro.specific.SpecificFixed;
import org.apache.avro.specific.SpecificRecordBase;
import org.apache.avro.util.Utf8;

/** Chooses the encoding of one of Avro's types. */
public final class AvroEncodings implements Encoding.Factory {
    @Override
    public Encoding create(EncodedTypeInfo<?> type, SerializerConfig config) {
        Class<?> owner = type.getTypeClass();
        if (owner == Utf8.class) {
            return new Utf8Strings();
        }
        if (SpecificRecordBase.class.isAssignableFrom(owner) || SpecificFixed.class.isAssignableFrom(owner)) {
            GenericContainer prototype = (GenericContainer) Model.maker(owner).get();
            return new KnownSchema(new Datums(prototype.getSchema(), Model.of(prototype), config), owner);
        }
        String schema = type.getSchema();
        return schema == null
                ? new AnySchema(owner, config)
                : new KnownSchema(new Datums(parse(schema), Model.GENERIC, config), owner);
    }

    static Schema parse(String schema) {
        try {
            return new Schema.Parser().setValidateDefaults(false).parse(schema);
        } catch (RuntimeException e) {
            throw new InvalidTypesException("This is no Avro schema: " + e.getMessage(), e);
        }
    }
}
