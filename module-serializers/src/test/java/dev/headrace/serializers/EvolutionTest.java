package dev.headrace.serializers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headrace.memory.DataInputDeserializer;
import dev.headrace.memory.DataInputView;
import dev.headrace.memory.DataOutputSerializer;
import dev.headrace.memory.MalformedDataException;
import dev.headrace.types.InvalidTypesException;
import dev.headrace.types.TypeSerializer;
import dev.headrace.types.TypeSerializerSnapshot;
import dev.headrace.types.Types;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EvolutionTest {
    @TempDir
    Path folder;

    /** Stores a value under one version of the classes, and reads it under another. */
    private Object migrate(String before, String value, String after, String sample) throws Exception {
        Object old = Sources.value(Sources.compile(folder, before, value));
        byte[] bytes = Sources.codecOf(old).toBytes(old);
        byte[] snapshot = Sources.codecOf(old).snapshot();
        return Sources.codecOf(Sources.value(Sources.compile(folder, after, sample)))
                .accept(snapshot)
                .fromBytes(bytes);
    }

    @Test
    void fieldsAreAddedRemovedReorderedWidenedAndRenamed() throws Exception {
        assertThat(migrate(
                        "enum G {A} record Gone(G g, Map<String, int[]> m, Gone next) {} record R(int n, Gone gone, String name, List<Integer> xs, float f, Short s) {}",
                        "new R(7, new Gone(G.A, Map.of(\"k\", new int[2]), new Gone(null, null, null)), \"ann\", List.of(1), 1.5f, null)",
                        "record R(double f, List<Long> xs, @FormerName(\"name\") String title, long n, boolean added, Integer s) {}",
                        "new R(0, null, null, 0, true, 0)"))
                .hasToString("R[f=1.5, xs=[1], title=ann, n=7, added=false, s=null]");
    }

    @Test
    void constantsAndSubtypesAreMatchedByName() throws Exception {
        assertThat(migrate(
                        "enum E {X, Y, Unused, Old} sealed interface S {} record B(int n, S next) implements S {} record C() implements S {} record R(E e, E f, S s) {}",
                        "new R(E.X, E.Old, new B(1, new B(2, null)))",
                        "enum E {Y, X, @FormerName(\"Old\") New} sealed interface S {} record A() implements S {} record B(long n, S next) implements S {} record R(E e, E f, S s) {}",
                        "new R(null, null, null)"))
                .hasToString("R[e=X, f=New, s=B[n=1, next=B[n=2, next=null]]]");
    }

    @Test
    void aRemovedConstantThatIsStoredIsNamed() {
        assertThatThrownBy(() -> migrate(
                        "enum E {X, Y} record R(E e) {}", "new R(E.Y)", "enum E {X} record R(E e) {}", "new R(null)"))
                .isInstanceOf(MalformedDataException.class)
                .hasMessageContaining("Y at R.e");
    }

    @Test
    void aRefusalAccountsForEveryField() {
        assertThatThrownBy(() -> migrate(
                        "record R(String name, long n, Integer box) {}",
                        "new R(null, 0, 0)",
                        "record R(String title, int n, int box) {}",
                        "new R(null, 0, 0)"))
                .isInstanceOf(InvalidTypesException.class)
                .hasMessageContainingAll(
                        "R.name is gone and R.title is new",
                        "R.n was stored as long",
                        "R.box was stored as java.lang.Integer");
    }

    @Test
    void subclassesAndUndeclaredValuesMigrateAndKeepInitialValues() throws Exception {
        assertThat(migrate(
                        "static class P {} static class C extends P { int n = 3; } record V(int a) {} record R(P p, Object o, Object typedLater, V erasedLater) {}",
                        "new R(new C(), List.of(new V(4)), new V(5), new V(6))",
                        "static class P {} static class C extends P { long n; String s = \"new\"; public String toString() { return n + s; } }"
                                + " record V(String b, long a) {} record R(P p, Object o, V typedLater, Object erasedLater) {}",
                        "new R(null, null, null, null)"))
                .hasToString("R[p=3new, o=[V[b=null, a=4]], typedLater=V[b=null, a=5], erasedLater=V[b=null, a=6]]");
    }

    @Test
    void fallbackTypesFollowTheSameRules() throws Exception {
        String before = "static class K { int n = 1; String b = \"bee\"; String z = \"zed\"; K(char unbound) {} }";

        assertThat(migrate(
                        before,
                        "new K('x')",
                        "static class K { @FormerName({}) double a; long n; @FormerName(\"b\") String y; String z; K(char unbound) {} public String toString() { return a + y + n + z; } }",
                        "new K('x')"))
                .hasToString("0.0bee1zed");
        assertThatThrownBy(() -> migrate(before, "new K('x')", before.replace("String b", "String y"), "new K('x')"))
                .hasMessageContaining("looks like a rename");
    }

    @Test
    void aStoredSnapshotRestoresAReader() throws IOException {
        TypeSerializer<Map<String, Integer>> old =
                Types.MAP(Types.STRING, Types.INT).createSerializer();
        DataOutputSerializer out = new DataOutputSerializer(1);
        TypeSerializerSnapshot.writeVersionedSnapshot(out, old.snapshotConfiguration());
        old.serialize(Map.of("a", 1), out);
        DataInputView in = new DataInputDeserializer(out.getCopyOfBuffer());
        TypeSerializerSnapshot<Map<String, Long>> stored =
                TypeSerializerSnapshot.readVersionedSnapshot(in, getClass().getClassLoader());

        assertThat(Types.MAP(Types.STRING, Types.LONG)
                        .createSerializer()
                        .snapshotConfiguration()
                        .resolveSchemaCompatibility(stored)
                        .isCompatibleAfterMigration())
                .isTrue();
        assertThat((Object) stored.restoreSerializer().deserialize(in)).isEqualTo(Map.of("a", 1));
    }
}
