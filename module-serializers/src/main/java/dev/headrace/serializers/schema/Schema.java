package dev.headrace.serializers.schema;

import dev.headrace.memory.DataInputView;
import dev.headrace.memory.DataOutputSerializer;
import dev.headrace.memory.DataOutputView;
import dev.headrace.memory.MalformedDataException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The format of a type's bytes, free of classes, so that it outlives them. It is a graph: node 0 is the type itself, and
 * nodes refer to each other by position.
 */
public final class Schema {
    /** The position of a kind is stored, so new ones go at the end. */
    public enum Kind {
        VALUE,
        ENUM,
        PRIMITIVE_ARRAY,
        ARRAY,
        COLLECTION,
        MAP,
        OPTIONAL,
        POJO,
        TUPLE,
        ROW,
        SEALED,
        SELF_DESCRIBING,
        FALLBACK,
        CUSTOM,
        ENCODED
    }

    /**
     * One type.
     *
     * @param name that of the class, or of the primitive
     * @param length that of every value, or -1
     * @param labels the names of the constants or fields
     * @param parts the nodes of the fields, elements or subtypes
     * @param details for a fallback type its fields' classes; for a custom type its snapshot, a character to a byte;
     *     for an encoded type the layout that its {@code Encoding} gives
     * @param revised whether its values are written or hashed otherwise than release 1 did, though its fields are the same
     */
    public record Node(
            Kind kind,
            String name,
            int length,
            List<String> labels,
            List<Integer> parts,
            List<String> details,
            boolean revised) {}

    /** Added to the byte of a node's kind. */
    private static final int REVISED = 0x40;

    private final List<Node> nodes;
    private final byte[] bytes;
    private final long fingerprint;

    @SuppressWarnings("EnumOrdinal")
    Schema(List<Node> nodes) {
        this.nodes = List.copyOf(nodes);
        DataOutputSerializer out = new DataOutputSerializer(256);
        try {
            out.writeVarInt(nodes.size());
            for (Node node : nodes) {
                out.write(node.kind().ordinal() | (node.revised() ? REVISED : 0));
                out.writeString(node.name());
                out.writeVarInt(node.length() + 1);
                writeStrings(node.labels(), out);
                out.writeVarInt(node.parts().size());
                for (int part : node.parts()) {
                    out.writeVarInt(part);
                }
                writeStrings(node.details(), out);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        bytes = out.getCopyOfBuffer();
        long hash = 0xCBF29CE484222325L; // 64-bit FNV-1a
        for (byte next : bytes) {
            hash = (hash ^ (next & 0xFF)) * 0x100000001B3L;
        }
        fingerprint = hash;
    }

    public List<Node> nodes() {
        return nodes;
    }

    public Node root() {
        return nodes.get(0);
    }

    /** The schema of the type at one node, numbered as if that type had been described alone. */
    public Schema from(int position) {
        List<Integer> order = new ArrayList<>(List.of(position));
        Map<Integer, Integer> renumbered = new HashMap<>(Map.of(position, 0));
        List<Node> reached = new ArrayList<>();
        while (reached.size() < order.size()) {
            Node node = nodes.get(order.get(reached.size()));
            List<Integer> parts = new ArrayList<>();
            for (int part : node.parts()) {
                if (renumbered.putIfAbsent(part, order.size()) == null) {
                    order.add(part);
                }
                parts.add(renumbered.get(part));
            }
            reached.add(new Node(
                    node.kind(), node.name(), node.length(), node.labels(), parts, node.details(), node.revised()));
        }
        return new Schema(reached);
    }

    /** Stands for the schema in stored values. */
    public long fingerprint() {
        return fingerprint;
    }

    public void write(DataOutputView target) throws IOException {
        target.write(bytes);
    }

    public static Schema read(DataInputView source) throws IOException {
        int count = readCount(source);
        require(count > 0);
        List<Node> nodes = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            int first = source.readUnsignedByte();
            int kind = first & ~REVISED;
            require(kind < Kind.values().length);
            String name = String.valueOf(source.readString());
            int length = source.readVarInt() - 1;
            List<String> labels = readStrings(source);
            List<Integer> parts = new ArrayList<>();
            for (int left = readCount(source); left > 0; left--) {
                int part = source.readVarInt();
                require(part >= 0 && part < count);
                parts.add(part);
            }
            Node node = new Node(Kind.values()[kind], name, length, labels, parts, readStrings(source), first != kind);
            require(isWellFormed(node));
            nodes.add(node);
        }
        return new Schema(nodes);
    }

    private static boolean isWellFormed(Node node) {
        return switch (node.kind()) {
            case ARRAY, COLLECTION, OPTIONAL -> node.parts().size() == 1;
            case MAP -> node.parts().size() == 2;
            case POJO, TUPLE, ROW -> node.parts().size() == node.labels().size();
            case FALLBACK -> node.details().size() == node.labels().size();
            case CUSTOM -> node.details().size() == 1;
            default -> true;
        };
    }

    private static void require(boolean sound) throws MalformedDataException {
        if (!sound) {
            throw new MalformedDataException("The snapshot is corrupt: it describes no possible type.");
        }
    }

    private static int readCount(DataInputView source) throws IOException {
        int count = source.readVarInt();
        source.require(count, 1);
        return count;
    }

    private static void writeStrings(List<String> strings, DataOutputView target) throws IOException {
        target.writeVarInt(strings.size());
        for (String text : strings) {
            target.writeString(text);
        }
    }

    private static List<String> readStrings(DataInputView source) throws IOException {
        List<String> strings = new ArrayList<>();
        for (int left = readCount(source); left > 0; left--) {
            strings.add(String.valueOf(source.readString()));
        }
        return strings;
    }
}
