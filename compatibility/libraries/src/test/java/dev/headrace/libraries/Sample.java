package dev.headrace.libraries;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import com.google.protobuf.ByteString;
import com.google.protobuf.DynamicMessage;
import com.google.protobuf.Message;
import com.google.protobuf.UnknownFieldSet;
import dev.headrace.libraries.OwnClasses.Account;
import dev.headrace.libraries.OwnClasses.Bag;
import dev.headrace.libraries.OwnClasses.Eager;
import dev.headrace.libraries.OwnClasses.Export;
import dev.headrace.libraries.OwnClasses.Lazy;
import dev.headrace.libraries.OwnClasses.Level;
import dev.headrace.libraries.OwnClasses.Page;
import dev.headrace.libraries.OwnClasses.Pair;
import dev.headrace.libraries.OwnClasses.Price;
import dev.headrace.libraries.OwnClasses.Rank;
import dev.headrace.libraries.OwnClasses.Shipment;
import dev.headrace.libraries.OwnClasses.Side;
import dev.headrace.libraries.OwnClasses.Symbol;
import dev.headrace.libraries.OwnClasses.Title;
import dev.headrace.libraries.OwnClasses.Total;
import dev.headrace.libraries.OwnClasses.Word;
import dev.headrace.libraries.avro.Airport;
import dev.headrace.libraries.avro.Cabin;
import dev.headrace.libraries.avro.Flight;
import dev.headrace.libraries.avro.Tail;
import dev.headrace.libraries.lite.Session;
import dev.headrace.libraries.lite.Tap;
import dev.headrace.libraries.proto.Address;
import dev.headrace.libraries.proto.Basket;
import dev.headrace.libraries.proto.Customs;
import dev.headrace.libraries.proto.Label;
import dev.headrace.libraries.proto.Line;
import dev.headrace.libraries.proto.Order;
import dev.headrace.libraries.proto.Parcel;
import dev.headrace.libraries.proto.Reading;
import dev.headrace.libraries.proto.Status;
import dev.headrace.libraries.proto.Van;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.Types;
import java.io.File;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Currency;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.IntFunction;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.generic.GenericRecordBuilder;
import org.apache.avro.util.Utf8;
import org.joda.time.DateTime;
import org.joda.time.DateTimeZone;
import org.joda.time.LocalDate;

/** A type and values of it that differ by their number, from 0 to {@link #VALUES}. Each call makes a new value. */
@SuppressWarnings({"ImmutableEnumChecker", "EnumOrdinal"})
enum Sample {
    PROTO3(Order.class, Sample::order),
    PROTO3_OPTIONALS(Address.class, n -> Address.newBuilder().setCity("c" + n).build()),
    PROTO2(
            Label.class,
            n -> Label.newBuilder()
                    .setId("l" + n)
                    .setSize(Label.Size.newBuilder().setWidth(n))
                    .build()),
    EDITION(
            Reading.class,
            n -> Reading.newBuilder()
                    .setValue(n)
                    .setBefore(Reading.newBuilder().setSensor(""))
                    .build()),
    LITE(Tap.class, Sample::tap),
    PROTO_MAP(Basket.class, Sample::basket),
    LITE_MAP(Session.class, n -> Session.newBuilder().putTaps("a", tap(n)).build()),

    PROTO_EXTENSION(
            Van.class,
            n -> Van.newBuilder()
                    .addParcels(Parcel.newBuilder().setExtension(Customs.origin, "o" + n))
                    .build()),
    DYNAMIC(DynamicMessage.class, n -> dynamic(basket(n))),
    ANY_MESSAGE(Message.class, n -> n % 2 == 0 ? order(n) : line(n)),
    BYTE_STRING(ByteString.class, n -> ByteString.copyFromUtf8("xb" + n).substring(1)),
    PROTO_SET(Types.SET(TypeInformation.of(Order.class)), n -> new HashSet<>(List.of(order(n), order(n + 1)))),
    AVRO(Flight.class, Sample::flight),
    AVRO_FLAT(Airport.class, Sample::airport),
    AVRO_FIXED(Tail.class, n -> new Tail(new byte[] {7, (byte) n})),
    AVRO_ENUM(Cabin.class, n -> Cabin.values()[n % 2], 2),
    UTF8(Utf8.class, n -> new Utf8("\u00e9" + n)),
    AVRO_GENERIC(GenericRecord.class, Sample::genericAirport),
    SPECIFIC_AS_GENERIC(GenericRecord.class, Sample::airport),
    IN_RECORD(Shipment.class, n -> new Shipment(order(n), airport(n), Total.INSTANCE)),
    READ_RESOLVE(Level.class, n -> Level.of("l" + n)),
    WRITE_REPLACE(Symbol.class, n -> Symbol.of("s" + n)),
    SINGLETON(Total.class, n -> Total.INSTANCE, 1),
    CONSTANT(Side.class, n -> n % 2 == 0 ? Side.BUY : Side.SELL, 2),
    KRYO_CONSTANT(Rank.class, n -> n % 2 == 0 ? Rank.LOW : Rank.HIGH, 2),
    LAZY_HASH(Lazy.class, n -> new Lazy(TimeUnit.values()[n])),
    EAGER_HASH(Eager.class, n -> new Eager("e" + n, TimeUnit.DAYS)),
    DERIVED(Word.class, n -> new Word("w-" + n)),
    READ_OBJECT(Title.class, n -> Title.of("t" + n)),
    CURRENCY(Currency.class, Sample::currency),
    LOCALE(Locale.class, n -> Locale.forLanguageTag("de-D" + (char) ('A' + n))),
    URI_VALUE(URI.class, Sample::uri),
    PRICE(Price.class, n -> new Price(n, currency(n))),
    PAGE(Page.class, n -> new Page(uri(n), Locale.FRANCE)),
    EXPORT(Export.class, n -> new Export(Path.of("out", "f" + n), n % 2 == 0 ? UTF_8 : UTF_16)),
    FILE(File.class, n -> new File("f" + n)),
    INET(InetAddress.class, Sample::address),
    SOCKET(InetSocketAddress.class, n -> new InetSocketAddress(address(n), n)),
    BITS(BitSet.class, n -> BitSet.valueOf(new long[] {n, 1})),
    MATH_CONTEXT(MathContext.class, MathContext::new),
    UNDECLARED(
            Object.class,
            n -> List.of(order(n), airport(n), currency(n), Side.SELL, Level.of("x"), uri(n))
                    .get(n)),
    IN_KRYO(Bag.class, Sample::bag),
    KRYO_KEY(Account.class, n -> new Account("a" + n)),
    GUAVA_LIST(ImmutableList.class, n -> ImmutableList.of("a", "b" + n)),
    GUAVA_SET(ImmutableSet.class, n -> ImmutableSet.of(TimeUnit.DAYS, "b" + n)),
    GUAVA_MAP(ImmutableMap.class, n -> ImmutableMap.of("a", new Price(n, currency(n)), "b", 2)),
    JODA_TIME(DateTime.class, n -> new DateTime(n, DateTimeZone.forID("Europe/Oslo"))),
    JODA_DAY(LocalDate.class, n -> new LocalDate(2024, 1, 1 + n)),
    SCALA_OPTION(scala.Option.class, n -> scala.Option.apply(n == 0 ? null : "s" + n)),
    SCALA_LIST(
            scala.collection.immutable.List.class,
            n -> scala.jdk.javaapi.CollectionConverters.asScala(
                            List.of(1, 2, 3, 4, 5).subList(0, n))
                    .toList()),
    KOTLIN_OBJECT(kotlin.Unit.class, n -> kotlin.Unit.INSTANCE, 1),
    KOTLIN_DATA(kotlin.Pair.class, n -> new kotlin.Pair<>(TimeUnit.DAYS, n));

    static final int VALUES = 6;

    final TypeInformation<Object> type;
    final int count;
    private final IntFunction<?> values;

    Sample(Class<?> type, IntFunction<?> values) {
        this(type, values, VALUES);
    }

    Sample(Class<?> type, IntFunction<?> values, int count) {
        this(TypeInformation.of(type), values, count);
    }

    Sample(TypeInformation<?> type, IntFunction<?> values) {
        this(type, values, VALUES);
    }

    @SuppressWarnings("unchecked")
    Sample(TypeInformation<?> type, IntFunction<?> values, int count) {
        this.type = (TypeInformation<Object>) type;
        this.values = values;
        this.count = count;
    }

    /** The value, which has cached its hash if it can. */
    @SuppressWarnings("ReturnValueIgnored")
    Object value(int number) {
        Object value = values.apply(number);
        value.hashCode();
        return value;
    }

    /** Whether it is that value in every way that a program would notice. */
    boolean is(int number, Object found) {
        Object expected = value(number);
        return expected.equals(found) && found.equals(expected) && expected.hashCode() == found.hashCode();
    }

    static Line line(int n) {
        return Line.newBuilder().setSku("s" + n).setQuantity(n).build();
    }

    static Order order(int n) {
        Order.Builder order = Order.newBuilder()
                .setId(n)
                .setCustomer("c" + n)
                .setDiscount(n)
                .addLines(line(n))
                .addCodes(7)
                .addTags("t")
                .setToken(ByteString.copyFromUtf8("k"))
                .setStatus(Status.PAID)
                .setFirst(line(9))
                .setUnknownFields(UnknownFieldSet.newBuilder()
                        .addField(
                                99,
                                UnknownFieldSet.Field.newBuilder().addVarint(n).build())
                        .build());
        return (n % 2 == 0 ? order.setCard("visa") : order.setVoucher(line(1))).build();
    }

    static Basket basket(int n) {
        return Basket.newBuilder().putLines("z", line(n)).putLines("a", line(1)).build();
    }

    static DynamicMessage dynamic(Message message) {
        try {
            return DynamicMessage.parseFrom(message.getDescriptorForType(), message.toByteString());
        } catch (IOException e) {
            throw new AssertionError(e);
        }
    }

    static Tap tap(int n) {
        return Tap.newBuilder().setTime(n).addPoints(4).build();
    }

    static Airport airport(int n) {
        return new Airport("a" + n, n);
    }

    static GenericData.Record genericAirport(int n) {
        return new GenericRecordBuilder(Airport.getClassSchema())
                .set("code", "a" + n)
                .set("gates", n)
                .build();
    }

    static Flight flight(int n) {
        return new Flight(
                n % 2 == 0 ? "f" + n : new Utf8("f" + n),
                n,
                Cabin.FIRST,
                new Tail(new byte[] {1, 2}),
                Instant.ofEpochMilli(n),
                new BigDecimal("9.50"),
                n % 2 == 0 ? null : ByteBuffer.wrap(new byte[] {3}),
                new HashMap<>(Map.of("pilot", 1L)),
                new ArrayList<>(List.of(airport(n))));
    }

    private static Bag bag(int n) {
        return new Bag(
                order(n),
                tap(n),
                flight(n),
                ByteString.copyFromUtf8("b"),
                currency(n),
                Locale.FRANCE,
                uri(n),
                Level.of("l"),
                Symbol.of("s"),
                Total.INSTANCE,
                Rank.HIGH,
                new Lazy(TimeUnit.DAYS),
                new Eager("e", TimeUnit.DAYS),
                new Word("w-"),
                Title.of("t"),
                new Pair(List.of("a"), Side.SELL),
                ImmutableList.of(Side.BUY, "a"));
    }

    private static Currency currency(int n) {
        return Currency.getInstance(
                List.of("EUR", "USD", "NOK", "JPY", "GBP", "CHF").get(n));
    }

    private static URI uri(int n) {
        return URI.create("urn:page:" + n);
    }

    private static InetAddress address(int n) {
        try {
            return InetAddress.getByAddress(new byte[] {127, 0, 0, (byte) n});
        } catch (UnknownHostException e) {
            throw new AssertionError(e);
        }
    }
}
