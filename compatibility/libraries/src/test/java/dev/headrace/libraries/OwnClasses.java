package dev.headrace.libraries;

import dev.headrace.libraries.avro.Airport;
import dev.headrace.libraries.proto.Order;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.Serializable;
import java.net.URI;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.Currency;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;

/** Classes as users write them. The stored files name them, so none may be renamed or get other fields. */
@SuppressWarnings({"serial", "EqualsHashCode"})
final class OwnClasses {
    private OwnClasses() {}

    /** Interned by {@code readResolve}. */
    static final class Level implements Serializable {
        private static final Map<String, Level> ALL = new ConcurrentHashMap<>();
        private final String name;

        private Level(String name) {
            this.name = name;
        }

        static Level of(String name) {
            return ALL.computeIfAbsent(name, Level::new);
        }

        private Object readResolve() {
            return of(name);
        }
    }

    /** Interned by a proxy. */
    static final class Symbol implements Serializable {
        private static final Map<String, Symbol> ALL = new ConcurrentHashMap<>();
        private final String name;

        private Symbol(String name) {
            this.name = name;
        }

        static Symbol of(String name) {
            return ALL.computeIfAbsent(name, Symbol::new);
        }

        private Object writeReplace() {
            return new Proxy(name);
        }

        private record Proxy(String name) implements Serializable {
            private Object readResolve() {
                return of(name);
            }
        }
    }

    static final class Total {
        static final Total INSTANCE = new Total();

        private Total() {}
    }

    static final class Side {
        static final Side BUY = new Side("buy");
        static final Side SELL = new Side("sell");
        final String word;

        private Side(String word) {
            this.word = word;
        }
    }

    /** Constants that no constructor rebuilds, which leaves them to Kryo. */
    static final class Rank {
        static final Rank LOW = new Rank("1");
        static final Rank HIGH = new Rank("2");
        final int number;

        private Rank(String text) {
            number = Integer.parseInt(text);
        }
    }

    /** Caches, on first use, a hash that differs between JVMs. */
    static final class Lazy {
        final TimeUnit unit;
        private int hash = -1;

        Lazy(TimeUnit unit) {
            this.unit = unit;
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Lazy that && unit == that.unit;
        }

        @Override
        public int hashCode() {
            if (hash == -1) {
                hash = Objects.hash(unit);
            }
            return hash;
        }
    }

    /** The same, from its constructor. */
    static final class Eager {
        final String name;
        final TimeUnit unit;
        private final int hash;

        Eager(String name, TimeUnit unit) {
            this.name = name;
            this.unit = unit;
            hash = Objects.hash(name, unit);
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Eager that && hash == that.hash && name.equals(that.name) && unit == that.unit;
        }

        @Override
        public int hashCode() {
            return hash;
        }
    }

    /** Derives a transient field from an argument that it changes. */
    static final class Word {
        final String text;
        final transient int length;

        Word(String text) {
            this.text = text.replace("-", "");
            length = this.text.length();
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Word that && text.equals(that.text) && length == that.length;
        }

        @Override
        public int hashCode() {
            return text.hashCode();
        }
    }

    /** Derives one as Java serialization has it. */
    static final class Title implements Serializable {
        String text;
        transient String upper;

        static Title of(String text) {
            Title title = new Title();
            title.text = text;
            title.upper = text.toUpperCase(Locale.ROOT);
            return title;
        }

        private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
            in.defaultReadObject();
            upper = text.toUpperCase(Locale.ROOT);
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Title that && text.equals(that.text) && Objects.equals(upper, that.upper);
        }

        @Override
        public int hashCode() {
            return text.hashCode();
        }
    }

    record Price(long cents, Currency currency) {}

    record Page(URI address, Locale language) {}

    record Export(Path file, Charset charset) {}

    record Shipment(Order order, Airport airport, Total total) {}

    record Pair(List<String> words, Side side) {}

    /** Left to Kryo, with one part of each kind. */
    static final class Bag {
        final Map<String, Object> parts;
        final Map<String, Object> sorted;
        final Optional<Object> first;

        Bag(Object... parts) {
            this.parts = new HashMap<>();
            for (int i = 0; i < parts.length; i++) {
                this.parts.put("p" + i, parts[i]);
            }
            sorted = new TreeMap<>(this.parts);
            first = Optional.of(parts[0]);
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Bag that
                    && parts.equals(that.parts)
                    && sorted.equals(that.sorted)
                    && first.equals(that.first);
        }

        @Override
        public int hashCode() {
            return parts.size();
        }
    }

    record Owner(String name) {}

    /** A key that is left to Kryo. */
    static final class Account {
        final Owner owner;
        final Side side;

        Account(String name) {
            owner = new Owner(name);
            side = Side.BUY;
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Account that && owner.equals(that.owner) && side == that.side;
        }

        @Override
        public int hashCode() {
            return Objects.hash(owner, side);
        }
    }
}
