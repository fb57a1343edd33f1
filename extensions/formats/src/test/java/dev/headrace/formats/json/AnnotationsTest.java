package dev.headrace.formats.json;

import static dev.headrace.formats.json.Messages.json;
import static dev.headrace.formats.json.Messages.read;
import static dev.headrace.formats.json.Messages.roundTrip;
import static dev.headrace.formats.json.Messages.written;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.annotation.JsonAlias;
import com.fasterxml.jackson.annotation.JsonAnyGetter;
import com.fasterxml.jackson.annotation.JsonAnySetter;
import com.fasterxml.jackson.annotation.JsonAutoDetect;
import com.fasterxml.jackson.annotation.JsonBackReference;
import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonEnumDefaultValue;
import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonManagedReference;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.annotation.Nulls;
import dev.headrace.types.InvalidTypesException;
import java.io.IOException;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Date;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.PropertyNamingStrategies;
import tools.jackson.databind.annotation.JsonDeserialize;
import tools.jackson.databind.annotation.JsonNaming;

@SuppressWarnings({"UnusedVariable", "UnusedMethod", "JavaUtilDate"})
class AnnotationsTest {
    @JsonIgnoreProperties("note")
    record Login(
            String user,
            @JsonIgnore String token,
            @JsonIgnore int attempts,
            String note,

            @JsonProperty(access = JsonProperty.Access.WRITE_ONLY)
            String password,

            @JsonProperty(access = JsonProperty.Access.READ_ONLY)
            String id) {}

    @Test
    void whatIsIgnoredIsNeitherWrittenNorReadNorMissed() throws IOException {
        assertThat(written(new Login("a", "b", 1, "c", "d", "e"))).isEqualTo(json("{'user':'a','id':'e'}"));
        assertThat(read(Login.class, json("{'user':'a','token':'b','note':'c','password':'d','id':'e'}")))
                .isEqualTo(new Login("a", null, 0, null, "d", null));
        assertThat(read(Login.class, json("{'user':'a','id':'e'}")))
                .isEqualTo(new Login("a", null, 0, null, null, null));
    }

    @JsonNaming(PropertyNamingStrategies.SnakeCaseStrategy.class)
    @JsonPropertyOrder({"paid_at", "due_day"})
    @JsonInclude(JsonInclude.Include.NON_NULL)
    record Invoice(
            @JsonFormat(pattern = "MM/dd/yy") LocalDate dueDay,

            @JsonFormat(pattern = "yyyy-MM-dd HH:mm", timezone = "Asia/Tokyo")
            Date paidAt,

            @JsonFormat(
                    shape = JsonFormat.Shape.NUMBER,
                    without = {
                        JsonFormat.Feature.READ_DATE_TIMESTAMPS_AS_NANOSECONDS,
                        JsonFormat.Feature.WRITE_DATE_TIMESTAMPS_AS_NANOSECONDS
                    })
            Instant sentAt,

            @JsonFormat(shape = JsonFormat.Shape.STRING) @JsonAlias({"total", "sum"})
            long netCents) {}

    @Test
    void namesFormatsAndOrderAreFollowed() throws IOException {
        assertThat(roundTrip(
                        Invoice.class,
                        "{'paid_at':'1970-01-01 09:01','due_day':'03/04/26','sent_at':5,'net_cents':'7'}"))
                .isEqualTo(new Invoice(LocalDate.of(2026, 3, 4), new Date(60_000), Instant.ofEpochMilli(5), 7));
        assertThat(roundTrip(Invoice.class, "{'net_cents':'7'}")).isEqualTo(new Invoice(null, null, null, 7));
        assertThat(read(Invoice.class, json("{'sum':1}")).netCents()).isEqualTo(1);
        assertThat(read(Invoice.class, json("{'sum':1,'net_cents':2,'total':3}"))
                        .netCents())
                .isEqualTo(2);
        assertThatThrownBy(() -> read(Invoice.class, "{}")).hasMessageContaining("no key \"net_cents\"");
    }

    @JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "type")
    @JsonSubTypes({
        @JsonSubTypes.Type(value = Paid.class, name = "paid"),
        @JsonSubTypes.Type(value = Void.class, name = "void")
    })
    sealed interface Event {}

    record Paid(int netCents, List<Event> before) implements Event {}

    @SuppressWarnings("JavaLangClash")
    record Void() implements Event {}

    @Test
    void subtypesAreToldByTheirTag() throws IOException {
        Event paid = new Paid(1, List.of(new Void()));

        assertThat(roundTrip(Event.class, "{'type':'paid','netCents':1,'before':[{'type':'void'}]}"))
                .isEqualTo(paid);
        assertThat(read(Event.class, json("{'NET_CENTS':[],'netCents':'1','type':'paid','before':[{'type':'void'}]}")))
                .isEqualTo(paid);
        assertThatThrownBy(() -> read(Event.class, json("{'type':'lost'}")))
                .isExactlyInstanceOf(IOException.class)
                .hasMessageContaining("lost");
    }

    @JsonTypeInfo(use = JsonTypeInfo.Id.NAME, include = JsonTypeInfo.As.EXISTING_PROPERTY, property = "kind")
    @JsonSubTypes(@JsonSubTypes.Type(value = Click.class, name = "click"))
    interface Action {}

    record Click(String kind, int count) implements Action {}

    @Test
    void aTagThatIsAFieldTooIsNotMissed() throws IOException {
        assertThat(read(Action.class, written(new Click("click", 1)))).isEqualTo(new Click(null, 1));
    }

    record Shaped(
            @JsonFormat(shape = JsonFormat.Shape.STRING) long id,
            @JsonFormat(shape = JsonFormat.Shape.STRING) Timestamp time) {}

    @Test
    void aShapeAloneRoundsNothingAndStillReadsWhatTheReleaseWrote() throws IOException {
        String time = "2026-03-04 05:06:07.123456789";

        assertThat(read(Shaped.class, json("{'id':1,'time':'" + time + "'}")))
                .isEqualTo(new Shaped(1, Timestamp.valueOf(time)));
        assertThatThrownBy(() -> read(Shaped.class, json("{'id':1.7,'time':null}")))
                .hasMessageContaining("key \"id\"");
    }

    @JsonPropertyOrder(alphabetic = true)
    static class Basket {
        private final List<String> store = new ArrayList<>();

        public List<String> getItems() {
            return store;
        }

        public List<Integer> getSizes() {
            return store.stream().map(String::length).toList();
        }
    }

    @JsonAutoDetect(fieldVisibility = JsonAutoDetect.Visibility.NONE)
    static final class Sealed extends Basket {}

    @Test
    void aContainerWithOnlyAGetterIsFilledUnlessItIsDerived() throws IOException {
        assertThat(roundTrip(Basket.class, "{'items':['ab'],'sizes':[2]}").store)
                .containsExactly("ab");
        assertThat(read(Basket.class, json("{'store':['ab']}")).store).containsExactly("ab");
        assertThat(roundTrip(Sealed.class, "{'items':['ab'],'sizes':[2]}").getItems())
                .containsExactly("ab");
    }

    static final class Frozen {
        private final boolean isOpen;
        private final String mName;

        Frozen(boolean isOpen, String name) {
            this.isOpen = isOpen;
            mName = name;
        }

        public boolean isOpen() {
            return isOpen;
        }

        @JsonProperty(index = 0)
        public String getName() {
            return mName;
        }
    }

    @Test
    void aFieldWithNoSetterIsReadUnderItsGettersName() throws IOException {
        assertThat(roundTrip(Frozen.class, "{'name':'a','open':true}").mName).isEqualTo("a");
        assertThat(read(Frozen.class, json("{'mName':'a','isOpen':true}")).isOpen)
                .isTrue();
    }

    @JsonAutoDetect(
            fieldVisibility = JsonAutoDetect.Visibility.ANY,
            getterVisibility = JsonAutoDetect.Visibility.NONE,
            isGetterVisibility = JsonAutoDetect.Visibility.NONE,
            setterVisibility = JsonAutoDetect.Visibility.NONE)
    static final class ByFields {
        private long time;

        public Instant getTime() {
            return Instant.ofEpochMilli(time);
        }

        public void setTime(Instant given) {
            time = given.toEpochMilli();
        }
    }

    @Test
    void aClassMayStillGoByItsFieldsAlone() throws IOException {
        assertThat(roundTrip(ByFields.class, "{'time':1772600767123}").time).isEqualTo(1772600767123L);
    }

    record Keys(Map<java.sql.Date, Integer> days, Map<Time, Integer> times, Map<ZonedDateTime, Integer> zoned) {}

    @Test
    void timesComeBackFromKeys() throws IOException {
        roundTrip(
                Keys.class,
                "{'days':{'2026-03-04':1},'times':{'05:06:07':2},'zoned':{'2026-03-04T05:06:07+01:00[Europe/Paris]':3}}");
    }

    record Sku(@JsonValue String code) {
        @JsonCreator
        static Sku of(String code) {
            return new Sku(code.strip());
        }
    }

    enum Size {
        @JsonProperty("s")
        @JsonAlias("little")
        SMALL,
        @JsonEnumDefaultValue
        OTHER
    }

    enum Level {
        HIGH;

        @JsonValue
        int number() {
            return 9;
        }
    }

    record Item(
            Sku sku,
            Map<Size, Level> levels,

            @JsonFormat(with = JsonFormat.Feature.READ_UNKNOWN_ENUM_VALUES_USING_DEFAULT_VALUE)
            Size size,

            @JsonSetter(nulls = Nulls.AS_EMPTY) List<Size> sizes) {}

    @Test
    void aClassOrAConstantMayHaveAValueOfItsOwn() throws IOException {
        assertThat(roundTrip(Item.class, "{'sku':'a','levels':{'s':9},'size':'s','sizes':['s']}"))
                .isEqualTo(new Item(new Sku("a"), Map.of(Size.SMALL, Level.HIGH), Size.SMALL, List.of(Size.SMALL)));
        assertThat(read(Item.class, json("{'sku':' a','levels':{'little':9},'size':'huge','sizes':null}")))
                .isEqualTo(new Item(new Sku("a"), Map.of(Size.SMALL, Level.HIGH), Size.OTHER, List.of()));
    }

    static final class Open {
        @JsonUnwrapped(prefix = "at_")
        public Place place;

        private final Map<String, Object> rest = new LinkedHashMap<>();

        @JsonAnySetter
        void put(String key, Object value) {
            rest.put(key, value);
        }

        @JsonAnyGetter
        Map<String, Object> rest() {
            return rest;
        }
    }

    record Place(String city, LocalDate since) {}

    @JsonDeserialize(builder = Built.Builder.class)
    record Built(int size) {
        static final class Builder {
            private int size = 1;

            Builder withSize(int given) {
                size = 2 * given;
                return this;
            }

            Built build() {
                return new Built(size);
            }
        }
    }

    static final class Parent {
        @JsonManagedReference
        public Child child;
    }

    static final class Child {
        @JsonBackReference
        public Parent parent;

        public int age;
    }

    @Test
    void jacksonAloneMatchesTheKeysOfOtherShapes() throws IOException {
        assertThat(roundTrip(Open.class, "{'at_city':'a','at_since':'2026-03-04','rest':[1]}").rest)
                .isEqualTo(Map.of("rest", List.of(1)));
        assertThat(read(Built.class, json("{'size':2,'other':1}"))).isEqualTo(new Built(4));
        Parent parent = roundTrip(Parent.class, "{'child':{'age':1}}");
        assertThat(parent.child.parent).isSameAs(parent);
    }

    static final class Secretive {
        private int count;
        private Optional<String> note;
    }

    @JsonAutoDetect(fieldVisibility = JsonAutoDetect.Visibility.ANY)
    static final class Frank {
        private int count;
    }

    static final class Strict {
        @JsonProperty(required = true)
        public int count = 1;
    }

    @Test
    void privateFieldsAreWrittenOnlyOnRequest() throws IOException {
        assertThatThrownBy(() -> written(new Secretive()))
                .isInstanceOf(InvalidTypesException.class)
                .hasMessageContainingAll("Secretive", "getters");
        assertThat(roundTrip(Frank.class, "{'count':2}").count).isEqualTo(2);
        assertThat(read(Secretive.class, json("{'count':2}")).note).isEmpty();
        assertThatThrownBy(() -> read(Secretive.class, "{}")).hasMessageContaining("no key \"count\"");
        assertThatThrownBy(() -> read(Strict.class, "{}")).hasMessageContaining("no key \"count\"");
    }

    record Loose(Object any, Map<String, Object> map, JsonNode tree) {}

    @Test
    void aPayloadMayHaveAnyShape() throws IOException {
        assertThat(roundTrip(Loose.class, "{'any':[1,'a'],'map':{'a':{'b':null},'A':2.5},'tree':{'a':[true]}}")
                        .any())
                .isEqualTo(List.of(1, "a"));
    }
}
