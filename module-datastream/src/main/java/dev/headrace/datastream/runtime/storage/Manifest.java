package dev.headrace.datastream.runtime.storage;

import dev.headrace.datastream.spi.graph.OperatorOutline;
import dev.headrace.datastream.spi.snapshot.ListPart.Distribution;
import dev.headrace.datastream.spi.snapshot.StateHeader;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a checkpoint holds, and where in its folder.
 *
 * @param drained whether the job was being drained, so that windows may have fired ahead of its unread records
 * @param origin the savepoint from which the job's line of checkpoints started
 * @param operators all of the job's, those without state too, in the order of its graph
 */
public record Manifest(
        String jobName,
        long id,
        long timestamp,
        boolean savepoint,
        boolean drained,
        @Nullable String origin,
        List<OperatorEntry> operators) {

    /** {@code subtasks} has one entry for each subtask, in order. */
    public record OperatorEntry(OperatorOutline outline, int keyGroups, List<SubtaskEntry> subtasks) {
        /** Whether anything would be lost without it. Marks, such as the watermark, describe only the other state. */
        public boolean hasState() {
            return subtasks.stream()
                    .anyMatch(subtask -> subtask.files() != null
                            || subtask.keyed().stream().anyMatch(keyed -> keyed.entries() > 0)
                            || subtask.lists().stream().anyMatch(list -> list.elements() > 0 && !list.isMark()));
        }
    }

    /** The bytes of the blocks form one stream, into which the lists and key groups point. */
    public record SubtaskEntry(
            List<Block> blocks,
            List<ListEntry> lists,
            List<KeyedEntry> keyed,
            @Nullable FilesEntry files) {
        static final SubtaskEntry EMPTY = new SubtaskEntry(List.of(), List.of(), List.of(), null);

        /** A file that it shares with other checkpoints counts in full. */
        public long bytes() {
            long stream = blocks.stream().mapToLong(Block::length).sum();
            return files == null
                    ? stream
                    : stream
                            + files.files().stream()
                                    .mapToLong(FileEntry::length)
                                    .sum();
        }
    }

    /** A run of bytes in the data file. */
    public record Block(long position, int length, int checksum) {}

    /** A run of bytes in a subtask's stream. */
    public record Span(long start, long length) {}

    public record ListEntry(StateHeader header, Distribution distribution, int elements, Span span) {
        public boolean isMark() {
            return header.isMark();
        }
    }

    public record KeyedEntry(StateHeader header, List<GroupEntry> groups) {
        public long entries() {
            return groups.stream().mapToLong(GroupEntry::entries).sum();
        }

        public long bytes() {
            return groups.stream().mapToLong(group -> group.span().length()).sum();
        }
    }

    public record GroupEntry(int group, long entries, Span span) {}

    @SuppressWarnings("ArrayRecordComponent")
    public record FilesEntry(String backend, List<StateHeader> headers, byte[] details, List<FileEntry> files) {}

    /**
     * The back end knows the file by its name, and the store by its number.
     *
     * @param sharedBy the checkpoint that put it into the job's shared folder, or 0 if it is in this one's own
     */
    public record FileEntry(
            String name, @Nullable String contentId, int number, long length, int checksum, long sharedBy) {
        static StoragePath pathOf(StoragePath checkpoint, long sharedBy, int number) {
            return (sharedBy == 0 ? checkpoint : checkpoint.parent().resolve(JobFolder.SHARED))
                    .resolve(storedName(sharedBy, number));
        }

        private static String storedName(long sharedBy, int number) {
            return sharedBy == 0 ? "file-" + number : "file-" + sharedBy + "-" + number;
        }

        String storedName() {
            return storedName(sharedBy, number);
        }

        StoragePath in(StoragePath checkpoint) {
            return pathOf(checkpoint, sharedBy, number);
        }

        Checksums.Digest digest() {
            return new Checksums.Digest(length, checksum);
        }
    }

    Manifest withOperators(List<OperatorEntry> others) {
        return new Manifest(jobName, id, timestamp, savepoint, drained, origin, others);
    }

    List<SubtaskEntry> subtasks() {
        return operators.stream()
                .flatMap(operator -> operator.subtasks().stream())
                .toList();
    }

    List<FileEntry> files() {
        return subtasks().stream()
                .map(SubtaskEntry::files)
                .flatMap(entry -> entry == null ? List.<FileEntry>of().stream() : entry.files().stream())
                .toList();
    }
}
