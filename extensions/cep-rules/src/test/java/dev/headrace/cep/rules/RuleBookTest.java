package dev.headrace.cep.rules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headrace.cep.nfa.Automaton;
import dev.headrace.cep.nfa.Matcher;
import org.junit.jupiter.api.Test;

class RuleBookTest {
    private static Rule version(long version, long from) {
        String text = "{\"within\": \"100 ms\", \"steps\": [{\"name\": \"a\"}]}";
        Rule rule = new Rule("r", version, text, from);
        rule.matcher = new Matcher(Automaton.of(RuleParser.parse(JsonObject.parse(text), null), 10), null, null);
        rule.window = 100;
        return rule;
    }

    @Test
    void eventsAreNotOfferedToReplacedVersionsThatAreStillRemembered() {
        RuleBook book = new RuleBook();
        Rule first = version(1, 0);
        Rule neverInForce = version(2, 10);
        Rule last = version(3, 10);
        book.add(first);
        book.add(neverInForce);
        book.add(last);
        assertThat(book.forgetUpTo(9)).isEmpty();
        assertThat(book.matching()).containsExactly(first, last);

        assertThat(book.forgetUpTo(10)).isEmpty();
        assertThat(book.matching()).containsExactly(last);
        assertThat(book.find(first.id)).isSameAs(first);

        assertThat(book.forgetUpTo(110)).containsExactly(first, neverInForce);
        assertThat(book.find(first.id)).isNull();
    }
}
