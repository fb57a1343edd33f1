package dev.headrace.serializers.encoded.protobuf;

import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import dev.headrace.types.InvalidTypesException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;

/**
 * The numbers and types of a message's fields, as a snapshot keeps them. It has a line for the message and one for each
 * that it holds, such as {@code shop.Order 1:INT64 5:#1}, where {@code #1} is the message of the second line.
 */
final class MessageLayouts {
    /** Within each, Protobuf reads what was written as any other. */
    private static final List<Set<String>> INTERCHANGEABLE = List.of(
            Set.of("INT32", "INT64", "UINT32", "UINT64", "BOOL", "ENUM"),
            Set.of("SINT32", "SINT64"),
            Set.of("FIXED32", "SFIXED32"),
            Set.of("FIXED64", "SFIXED64"),
            Set.of("STRING", "BYTES"),
            Set.of("#", "BYTES"));

    private MessageLayouts() {}

    static List<Descriptor> reachedFrom(Descriptor root) {
        List<Descriptor> reached = new ArrayList<>(List.of(root));
        Set<Descriptor> seen = new HashSet<>(reached);
        for (int next = 0; next < reached.size(); next++) {
            for (FieldDescriptor field : byNumber(reached.get(next))) {
                if (field.getJavaType() == FieldDescriptor.JavaType.MESSAGE && seen.add(field.getMessageType())) {
                    reached.add(field.getMessageType());
                }
            }
        }
        return reached;
    }

    private static List<FieldDescriptor> byNumber(Descriptor message) {
        return message.getFields().stream()
                .sorted(Comparator.comparingInt(FieldDescriptor::getNumber))
                .toList();
    }

    static List<String> of(Descriptor root) {
        List<Descriptor> reached = reachedFrom(root);
        List<String> lines = new ArrayList<>();
        for (Descriptor message : reached) {
            StringJoiner line = new StringJoiner(" ").add(message.getFullName());
            for (FieldDescriptor field : byNumber(message)) {
                boolean nested = field.getJavaType() == FieldDescriptor.JavaType.MESSAGE;
                line.add(field.getNumber() + ":" + typeOf(field)
                        + (nested ? reached.indexOf(field.getMessageType()) : ""));
            }
            lines.add(line.toString());
        }
        return lines;
    }

    private static String typeOf(FieldDescriptor field) {
        return switch (field.getType()) {
            case MESSAGE -> "#";
            case GROUP -> "GROUP#";
            default -> field.getType().name();
        };
    }

    static String nameIn(List<String> layout) {
        return layout.isEmpty() ? "" : layout.get(0).split(" ", -1)[0];
    }

    /** Refuses a field whose stored values would silently turn into unknown fields, or into other numbers. */
    static void check(List<String> stored, Descriptor today) {
        List<String> problems = new ArrayList<>();
        check(stored, 0, today, new HashSet<>(), problems);
        if (!problems.isEmpty()) {
            throw new InvalidTypesException(String.join(" ", problems));
        }
    }

    private static void check(
            List<String> stored, int line, Descriptor today, Set<List<?>> seen, List<String> problems) {
        String[] words = seen.add(List.of(line, today)) ? stored.get(line).split(" ", -1) : new String[0];
        for (int i = 1; i < words.length; i++) {
            String[] parts = words[i].split(":|(?<=#)", -1);
            FieldDescriptor field = today.findFieldByNumber(Integer.parseInt(parts[0]));
            String was = parts[1];
            String is = field == null ? was : typeOf(field);
            if (field != null && was.equals(is) && was.endsWith("#")) {
                check(stored, Integer.parseInt(parts[2]), field.getMessageType(), seen, problems);
            } else if (field != null
                    && !was.equals(is)
                    && INTERCHANGEABLE.stream().noneMatch(group -> group.contains(was) && group.contains(is))) {
                problems.add(field.getFullName() + " has the number " + parts[0] + ", which was stored as "
                        + was.replace("GROUP#", "GROUP").replace("#", "MESSAGE") + " and is now " + field.getType()
                        + ". Give the changed field a new number.");
            }
        }
    }
}
