package dev.headrace.kafka.source;

import java.io.Serializable;
import java.util.Collection;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.apache.kafka.common.TopicPartition;

/** Which partitions a source reads. */
sealed interface PartitionChoice extends Serializable {
    /** The topics to look at, given a way to list all that there are. */
    Collection<String> topics(Supplier<Set<String>> existing);

    boolean includes(TopicPartition partition);

    /** The partitions that it is an error not to find. */
    default Set<TopicPartition> required() {
        return Set.of();
    }

    record Named(Set<String> names) implements PartitionChoice {
        @Override
        public Collection<String> topics(Supplier<Set<String>> existing) {
            return names;
        }

        @Override
        public boolean includes(TopicPartition partition) {
            return names.contains(partition.topic());
        }

        @Override
        public String toString() {
            return "the topics " + new TreeSet<>(names);
        }
    }

    record Matching(Pattern pattern) implements PartitionChoice {
        @Override
        public Collection<String> topics(Supplier<Set<String>> existing) {
            return existing.get().stream().filter(pattern.asMatchPredicate()).toList();
        }

        @Override
        public boolean includes(TopicPartition partition) {
            return pattern.matcher(partition.topic()).matches();
        }

        @Override
        public String toString() {
            return "the topics that match " + pattern;
        }
    }

    record Listed(Set<TopicPartition> required) implements PartitionChoice {
        @Override
        public Collection<String> topics(Supplier<Set<String>> existing) {
            return required.stream().map(TopicPartition::topic).distinct().toList();
        }

        @Override
        public boolean includes(TopicPartition partition) {
            return required.contains(partition);
        }

        @Override
        public String toString() {
            return "the partitions " + required;
        }
    }
}
