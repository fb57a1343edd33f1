package dev.headrace.serializers.containers;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Hashtable;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Properties;
import java.util.Queue;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.Stack;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.Vector;
import java.util.WeakHashMap;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The class that a collection or map comes back as. The position of a kind is stored, so new ones go at the end. */
@SuppressWarnings({"JdkObsolete", "EnumOrdinal"})
public enum ContainerKind {
    /** More than its elements, so it is written as an object of its own class. */
    FOREIGN(Void.class),
    ARRAY_LIST(ArrayList.class),
    LINKED_LIST(LinkedList.class),
    STACK(Stack.class),
    VECTOR(Vector.class),
    COPY_ON_WRITE_LIST(CopyOnWriteArrayList.class),
    LINKED_HASH_SET(LinkedHashSet.class),
    HASH_SET(HashSet.class),
    TREE_SET(TreeSet.class),
    ENUM_SET(EnumSet.class),
    SKIP_LIST_SET(ConcurrentSkipListSet.class),
    COPY_ON_WRITE_SET(CopyOnWriteArraySet.class),
    CONCURRENT_SET(ConcurrentHashMap.KeySetView.class),
    ARRAY_DEQUE(ArrayDeque.class),
    PRIORITY_QUEUE(PriorityQueue.class),
    CONCURRENT_QUEUE(ConcurrentLinkedQueue.class),
    CONCURRENT_DEQUE(ConcurrentLinkedDeque.class),
    BLOCKING_QUEUE(LinkedBlockingQueue.class),
    BLOCKING_DEQUE(LinkedBlockingDeque.class),
    PRIORITY_BLOCKING_QUEUE(PriorityBlockingQueue.class),
    LINKED_HASH_MAP(LinkedHashMap.class),
    HASH_MAP(HashMap.class),
    TREE_MAP(TreeMap.class),
    ENUM_MAP(EnumMap.class),
    HASHTABLE(Hashtable.class),
    IDENTITY_MAP(IdentityHashMap.class),
    CONCURRENT_MAP(ConcurrentHashMap.class),
    SKIP_LIST_MAP(ConcurrentSkipListMap.class);

    /** Nested containers could each claim all the remaining bytes, so a large one grows as its elements arrive. */
    static final int LARGEST_UNPROVEN = 1 << 10;

    private static final List<ContainerKind> ALL = List.of(values());

    // Holds an Integer, since a constant of this enum would keep its loader alive as long as the JDK's classes.
    private static final ClassValue<Integer> BY_CLASS = new ClassValue<>() {
        @Override
        protected Integer computeValue(Class<?> type) {
            return classify(type).ordinal();
        }
    };

    private final Class<?> type;

    ContainerKind(Class<?> type) {
        this.type = type;
    }

    public static ContainerKind of(Object container) {
        return container.getClass() == HashMap.class ? HASH_MAP : ofClass(container.getClass());
    }

    public static ContainerKind ofClass(Class<?> type) {
        return ALL.get(BY_CLASS.get(type));
    }

    /** An empty container like the one that this one comes back as, which must not be {@link #FOREIGN}. */
    public static Object emptyLike(Object container) {
        ContainerKind kind = of(container);
        return kind.create(0, kind.traitOf(container, Object.class));
    }

    /** The kind that {@link #tag} gave, or null. */
    static @Nullable ContainerKind withTag(int tag) {
        return tag > 0 && tag <= ALL.size() ? ALL.get(tag - 1) : null;
    }

    /** The first byte of a container; zero is null. */
    int tag() {
        return ordinal() + 1;
    }

    boolean fits(Class<?> declared) {
        return this == FOREIGN || declared.isAssignableFrom(type);
    }

    private static ContainerKind classify(Class<?> actual) {
        if (actual == Properties.class || actual == WeakHashMap.class || actual == ArrayBlockingQueue.class) {
            return FOREIGN;
        }
        for (ContainerKind kind : ALL) {
            if (kind.type.isAssignableFrom(actual)) {
                return addsToJdkClass(actual) ? FOREIGN : kind;
            }
        }
        if (!List.class.isAssignableFrom(actual) && standsAlone(actual)) {
            return FOREIGN;
        }
        if (Map.class.isAssignableFrom(actual)) {
            boolean concurrent = ConcurrentMap.class.isAssignableFrom(actual);
            if (SortedMap.class.isAssignableFrom(actual)) {
                return concurrent ? SKIP_LIST_MAP : TREE_MAP;
            }
            return concurrent ? CONCURRENT_MAP : LINKED_HASH_MAP;
        }
        if (Set.class.isAssignableFrom(actual)) {
            return SortedSet.class.isAssignableFrom(actual) ? TREE_SET : LINKED_HASH_SET;
        }
        return Queue.class.isAssignableFrom(actual) ? FOREIGN : ARRAY_LIST;
    }

    /** Whether it is a container of somebody's own, which may look up in its own way, and no view or immutable copy. */
    private static boolean standsAlone(Class<?> actual) {
        return actual.getClassLoader() != null
                && !actual.isAnonymousClass()
                && Arrays.stream(actual.getDeclaredConstructors())
                        .anyMatch(constructor -> constructor.getParameterCount() == 0
                                && !Modifier.isPrivate(constructor.getModifiers()));
    }

    /** Whether a subclass has a name, fields or methods of its own, as one from double-brace initialization has not. */
    private static boolean addsToJdkClass(Class<?> actual) {
        for (Class<?> part = actual; part.getClassLoader() != null; part = part.getSuperclass()) {
            if (!part.isAnonymousClass()
                    || Stream.<java.lang.reflect.Member>concat(
                                    Arrays.stream(part.getDeclaredFields()), Arrays.stream(part.getDeclaredMethods()))
                            .anyMatch(member -> !member.isSynthetic() && !Modifier.isStatic(member.getModifiers()))) {
                return true;
            }
        }
        return false;
    }

    boolean hasTrait() {
        return switch (this) {
            case TREE_SET,
                    SKIP_LIST_SET,
                    TREE_MAP,
                    SKIP_LIST_MAP,
                    PRIORITY_QUEUE,
                    PRIORITY_BLOCKING_QUEUE,
                    ENUM_SET,
                    ENUM_MAP,
                    BLOCKING_QUEUE,
                    BLOCKING_DEQUE,
                    LINKED_HASH_MAP -> true;
            default -> false;
        };
    }

    /** What a container has besides its elements: a comparator, an enum class, a capacity or an order of access. */
    @Nullable
    Object traitOf(Object container, Class<?> declaredElement) {
        return switch (this) {
            case TREE_SET, SKIP_LIST_SET -> ((SortedSet<?>) container).comparator();
            case TREE_MAP, SKIP_LIST_MAP -> ((SortedMap<?, ?>) container).comparator();
            case PRIORITY_QUEUE -> ((PriorityQueue<?>) container).comparator();
            case PRIORITY_BLOCKING_QUEUE -> ((PriorityBlockingQueue<?>) container).comparator();
            case ENUM_SET, ENUM_MAP -> declaredElement.isEnum() ? declaredElement : HiddenTraits.enumClass(container);
            case BLOCKING_QUEUE, BLOCKING_DEQUE ->
                ((BlockingQueue<?>) container).remainingCapacity() + ((Queue<?>) container).size();
            case LINKED_HASH_MAP ->
                (container instanceof LinkedHashMap<?, ?> map && HiddenTraits.isInAccessOrder(map)) ? true : null;
            default -> null;
        };
    }

    /** Whether adding one element at a time would take quadratic time. */
    boolean copiesOnWrite() {
        return this == COPY_ON_WRITE_LIST || this == COPY_ON_WRITE_SET;
    }

    /** An empty container. A trait of the wrong class, from corrupt data, gives an unchecked exception. */
    @SuppressWarnings({"unchecked", "rawtypes"})
    Object create(int size, @Nullable Object trait) {
        int room = Math.min(size, LARGEST_UNPROVEN);
        int buckets = room * 4 / 3 + 1;
        return switch (this) {
            case FOREIGN, ARRAY_LIST -> new ArrayList<>(room);
            case LINKED_LIST -> new LinkedList<>();
            case STACK -> new Stack<>();
            case VECTOR -> new Vector<>(room);
            case COPY_ON_WRITE_LIST -> new CopyOnWriteArrayList<>();
            case LINKED_HASH_SET -> new LinkedHashSet<>(buckets);
            case HASH_SET -> new HashSet<>(buckets);
            case TREE_SET -> new TreeSet<>((Comparator) trait);
            case ENUM_SET -> EnumSet.noneOf((Class) requireNonNull(trait));
            case SKIP_LIST_SET -> new ConcurrentSkipListSet<>((Comparator) trait);
            case COPY_ON_WRITE_SET -> new CopyOnWriteArraySet<>();
            case CONCURRENT_SET -> ConcurrentHashMap.newKeySet(room);
            case ARRAY_DEQUE -> new ArrayDeque<>(room);
            case PRIORITY_QUEUE -> new PriorityQueue<>(room + 1, (Comparator) trait);
            case CONCURRENT_QUEUE -> new ConcurrentLinkedQueue<>();
            case CONCURRENT_DEQUE -> new ConcurrentLinkedDeque<>();
            case BLOCKING_QUEUE -> new LinkedBlockingQueue<>((Integer) requireNonNull(trait));
            case BLOCKING_DEQUE -> new LinkedBlockingDeque<>((Integer) requireNonNull(trait));
            case PRIORITY_BLOCKING_QUEUE -> new PriorityBlockingQueue<>(room + 1, (Comparator) trait);
            case LINKED_HASH_MAP -> new LinkedHashMap<>(buckets, 0.75f, trait != null);
            case HASH_MAP -> new HashMap<>(buckets);
            case TREE_MAP -> new TreeMap<>((Comparator) trait);
            case ENUM_MAP -> new EnumMap((Class) requireNonNull(trait));
            case HASHTABLE -> new Hashtable<>(buckets);
            case IDENTITY_MAP -> new IdentityHashMap<>(room);
            case CONCURRENT_MAP -> new ConcurrentHashMap<>(room);
            case SKIP_LIST_MAP -> new ConcurrentSkipListMap<>((Comparator) trait);
        };
    }
}
