package dev.headrace.serializers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headrace.types.Row;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.Types;
import dev.headrace.types.tuple.Tuple2;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Under {@link Types#GENERIC}, an object that is reached twice is one. */
@SuppressWarnings("serial")
class GraphsTest {
    static class Node implements Comparable<Node> {
        Object children;
        String name;
        Node parent;
        Node zLast;

        @Override
        public int compareTo(Node other) {
            return name.compareTo(other.name);
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Node that && Objects.equals(name, that.name);
        }

        @Override
        public int hashCode() {
            return name.hashCode();
        }
    }

    static class StorableNode extends Node implements Serializable {
        // Java serialization keeps no field of a parent that is not Serializable.
        Node ownParent;
    }

    static class Nodes extends ArrayList<Node> {}

    record Edge(Node to, int weight) {}

    record Holder(String name, Function<Node, Object> wrap, Function<Object, Object> unwrap) {
        @Override
        public String toString() {
            return name;
        }
    }

    private static Holder collection(String name, Function<List<Node>, Collection<Node>> make) {
        return new Holder(
                name,
                node -> make.apply(List.of(node)),
                all -> ((Collection<?>) all).iterator().next());
    }

    private static Holder map(String name, Function<Map<String, Node>, Map<String, Node>> make) {
        return new Holder(name, node -> make.apply(Map.of("c", node)), all -> ((Map<?, ?>) all).get("c"));
    }

    static Stream<Holder> holders() {
        return Stream.of(
                map("HashMap", HashMap::new),
                map("LinkedHashMap", LinkedHashMap::new),
                map("TreeMap", TreeMap::new),
                map("ConcurrentHashMap", ConcurrentHashMap::new),
                map("ConcurrentSkipListMap", ConcurrentSkipListMap::new),
                map("Map.of", Map::copyOf),
                map("a view", Collections::unmodifiableMap),
                collection("List.of", List::copyOf),
                collection("Set.of", Set::copyOf),
                collection("HashSet", HashSet::new),
                collection("TreeSet", TreeSet::new),
                collection("PriorityQueue", PriorityQueue::new),
                collection("CopyOnWriteArrayList", CopyOnWriteArrayList::new),
                collection("ArrayBlockingQueue", nodes -> new ArrayBlockingQueue<>(3, false, nodes)),
                collection("a list of one's own", nodes -> nodes.stream().collect(Collectors.toCollection(Nodes::new))),
                new Holder("Optional", Optional::of, optional -> ((Optional<?>) optional).orElseThrow()),
                new Holder("AtomicReference", AtomicReference::new, atomic -> ((AtomicReference<?>) atomic).get()),
                new Holder("a record", node -> new Edge(node, 1), edge -> ((Edge) edge).to()),
                new Holder("a row", node -> Row.of(1, node), row -> ((Row) row).getField(1)),
                new Holder("a tuple", node -> Tuple2.of(1, node), tuple -> ((Tuple2<?, ?>) tuple).f1),
                new Holder("an array", node -> new Node[] {node}, array -> ((Node[]) array)[0]));
    }

    private static Node named(Node node, String name) {
        node.name = name;
        return node;
    }

    private static List<Node> rebuilt(Node root) throws IOException {
        TypeInformation<Node> type = Types.GENERIC(Node.class);
        return List.of(Bytes.back(type, root), type.createSerializer().copy(root));
    }

    @ParameterizedTest
    @MethodSource("holders")
    void sharingAndCyclesPassThrough(Holder holder) throws IOException {
        Node root = named(new Node(), "root");
        root.zLast = named(new Node(), "child");
        root.zLast.parent = root;
        root.children = holder.wrap().apply(root.zLast);
        for (Node back : rebuilt(root)) {
            assertThat(holder.unwrap().apply(back.children)).isSameAs(back.zLast);
            assertThat(back.zLast.parent).isSameAs(back).isNotSameAs(root);
        }
    }

    @Test
    void soTheyDoThroughJavaSerialization() throws IOException {
        StorableNode root = new StorableNode();
        StorableNode child = new StorableNode();
        child.ownParent = root;
        Nodes nodes = new Nodes();
        nodes.add(child);
        root.children = nodes;
        root.zLast = child;
        for (Node back : rebuilt(root)) {
            assertThat(((Nodes) back.children).get(0)).isSameAs(back.zLast);
            assertThat(((StorableNode) back.zLast).ownParent).isSameAs(back);
        }
    }

    @Test
    void anObjectIsFoundInASetOfItsOwn() throws IOException {
        for (Set<Node> set : List.<Set<Node>>of(new HashSet<>(), new TreeSet<>(Comparator.reverseOrder()))) {
            // The set is read before the name that its order and its hashes need.
            Node root = named(new Node(), "root");
            Collections.addAll(set, root, named(new Node(), "other"));
            root.children = set;
            for (Node back : rebuilt(root)) {
                assertThat(((Set<?>) back.children).contains(back)).isTrue();
                assertThat((Set<?>) back.children).hasSize(2).hasSameClassAs(set);
            }
        }
    }

    @Test
    void aRecordCannotContainItself() {
        Node root = named(new Node(), "root");
        Node child = named(new Node(), "child");
        root.children = child.children = new Edge(child, 1);
        assertThatThrownBy(() -> rebuilt(root)).hasMessageContaining("Edge contains itself");
    }
}
