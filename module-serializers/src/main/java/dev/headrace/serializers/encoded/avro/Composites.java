package dev.headrace.serializers.encoded.avro;

import dev.headrace.memory.MalformedDataException;
import dev.headrace.types.InvalidTypesException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.IndexedRecord;
import org.jspecify.annotations.Nullable;

/** The types that hold others. */
final class Composites {
    private static final int LARGEST_UNPROVEN = 1 << 10;

    private Composites() {}

    record Sequence(Schema schema, Datum element, boolean generated) implements Datum {
        @Override
        public boolean takes(@Nullable Object value) {
            return value instanceof Collection<?>;
        }

        @Override
        public void write(Object value, Writing to) throws IOException {
            Collection<?> elements = (Collection<?>) value;
            if (!elements.isEmpty()) {
                to.number(elements.size());
                for (Object next : elements) {
                    element.write(next, to);
                }
            }
            to.number(0);
        }

        @Override
        public Object read(Reading from) throws IOException {
            int count = from.count();
            List<@Nullable Object> elements = empty(Math.min(count, LARGEST_UNPROVEN));
            for (; count > 0; count = from.count()) {
                for (int left = count; left > 0; left--) {
                    elements.add(element.read(from));
                }
            }
            return elements;
        }

        @Override
        public Object copy(Object value, int levelsLeft) {
            List<@Nullable Object> copy = empty(((Collection<?>) value).size());
            for (Object next : (Collection<?>) value) {
                copy.add(Datum.copyOrNull(element, next, levelsLeft));
            }
            return copy;
        }

        private List<@Nullable Object> empty(int room) {
            return generated ? new ArrayList<>(room) : new GenericData.Array<>(room, schema);
        }
    }

    record Mapping(Datum key, Datum content) implements Datum {
        @Override
        public boolean takes(@Nullable Object value) {
            return value instanceof Map<?, ?>;
        }

        @Override
        public void write(Object value, Writing to) throws IOException {
            Collection<? extends Map.Entry<?, ?>> entries = ((Map<?, ?>) value).entrySet();
            if (to.asKey) {
                entries = entries.stream()
                        .sorted(Comparator.comparing(entry -> entry.getKey().toString()))
                        .toList();
            }
            if (!entries.isEmpty()) {
                to.number(entries.size());
                for (Map.Entry<?, ?> entry : entries) {
                    key.write(entry.getKey(), to);
                    content.write(entry.getValue(), to);
                }
            }
            to.number(0);
        }

        @Override
        public Object read(Reading from) throws IOException {
            Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
            for (int count = from.count(); count > 0; count = from.count()) {
                for (int left = count; left > 0; left--) {
                    map.put(key.read(from), content.read(from));
                }
            }
            return map;
        }

        @Override
        public Object copy(Object value, int levelsLeft) {
            Map<@Nullable Object, @Nullable Object> copy = new LinkedHashMap<>();
            for (Map.Entry<?, ?> entry : ((Map<?, ?>) value).entrySet()) {
                copy.put(
                        Datum.copyOrNull(key, entry.getKey(), levelsLeft),
                        Datum.copyOrNull(content, entry.getValue(), levelsLeft));
            }
            return copy;
        }
    }

    record Union(List<Datum> branches) implements Datum {
        @Override
        public boolean takes(@Nullable Object value) {
            return false;
        }

        private int branchOf(@Nullable Object value) {
            for (int branch = 0; branch < branches.size(); branch++) {
                if (branches.get(branch).takes(value)) {
                    return branch;
                }
            }
            throw new IllegalArgumentException("no branch takes it");
        }

        @Override
        public void write(Object value, Writing to) throws IOException {
            int branch = branchOf(value);
            to.number(branch);
            branches.get(branch).write(value, to);
        }

        @Override
        public @Nullable Object read(Reading from) throws IOException {
            return branches.get(from.smallNumber()).read(from);
        }

        @Override
        public Object copy(Object value, int levelsLeft) {
            return branches.get(branchOf(value)).copy(value, levelsLeft);
        }
    }

    /** A record. Its {@link #fields} are filled in after it is made, since they may lead back to it. */
    static final class Fields implements Datum {
        private static final int MOST_EQUAL_SCHEMAS = 16;

        final Datum[] fields;
        private final Schema schema;
        private final Supplier<Object> maker;
        private final boolean[] ignored;

        // Other instances that were found equal to the schema, which is slow to find. A race only repeats the work.
        private volatile List<Schema> equal = List.of();

        Fields(Schema schema, @Nullable Class<?> generated) {
            this.schema = schema;
            maker = generated == null ? () -> new GenericData.Record(schema) : Model.maker(generated);
            fields = new Datum[schema.getFields().size()];
            ignored = new boolean[fields.length];
            schema.getFields().forEach(field -> ignored[field.pos()] = field.order() == Schema.Field.Order.IGNORE);
        }

        @Override
        public boolean takes(@Nullable Object value) {
            return value instanceof IndexedRecord && Scalars.isNamed(value, schema);
        }

        /** Fields are taken by position, so those of another version of the schema would be misread. */
        @SuppressWarnings("ReferenceEquality")
        private IndexedRecord fitting(Object value) {
            IndexedRecord record = (IndexedRecord) value;
            Schema own = record.getSchema();
            boolean known = own == schema;
            List<Schema> seen = known ? List.of() : equal;
            for (int i = 0; !known && i < seen.size(); i++) {
                known = seen.get(i) == own;
            }
            if (!known && !own.equals(schema)) {
                throw new InvalidTypesException(
                        "A record of the schema " + own + " was given where the schema is " + schema + ".");
            }
            if (!known) {
                equal = Stream.concat(Stream.of(own), seen.stream())
                        .limit(MOST_EQUAL_SCHEMAS)
                        .toList();
            }
            return record;
        }

        @Override
        public void write(Object value, Writing to) throws IOException {
            IndexedRecord record = fitting(value);
            if (!to.descend()) {
                throw new InvalidTypesException(tooDeep());
            }
            for (int i = 0; i < fields.length; i++) {
                try {
                    if (!to.asKey || !ignored[i]) {
                        fields[i].write(record.get(i), to);
                    }
                } catch (ClassCastException
                        | NullPointerException
                        | IllegalArgumentException
                        | ArithmeticException
                        | AvroRuntimeException e) {
                    throw misfit(record, i, e);
                }
            }
            to.ascend();
        }

        @Override
        public Object read(Reading from) throws IOException {
            if (!from.descend()) {
                throw new MalformedDataException(tooDeep());
            }
            IndexedRecord record = (IndexedRecord) maker.get();
            for (int i = 0; i < fields.length; i++) {
                record.put(i, fields[i].read(from));
            }
            from.ascend();
            return record;
        }

        @Override
        public Object copy(Object value, int levelsLeft) {
            IndexedRecord record = fitting(value);
            if (levelsLeft == 0) {
                throw new InvalidTypesException(tooDeep());
            }
            IndexedRecord copy = (IndexedRecord) maker.get();
            for (int i = 0; i < fields.length; i++) {
                try {
                    copy.put(i, Datum.copyOrNull(fields[i], record.get(i), levelsLeft - 1));
                } catch (ClassCastException | IllegalArgumentException e) {
                    throw misfit(record, i, e);
                }
            }
            return copy;
        }

        private String tooDeep() {
            return "A " + schema.getFullName() + " contains itself, or is nested beyond the depth limit; "
                    + "see SerializerConfig.setMaxDepth.";
        }

        private InvalidTypesException misfit(IndexedRecord record, int position, RuntimeException cause) {
            Object value = record.get(position);
            Schema.Field field = schema.getFields().get(position);
            return new InvalidTypesException(
                    schema.getName() + "." + field.name() + " holds "
                            + (value == null ? "null" : "a " + value.getClass().getName())
                            + ", which does not fit its schema, " + field.schema() + ".",
                    cause);
        }
    }
}
