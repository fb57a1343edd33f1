package dev.headrace.datastream.runtime.storage;

import dev.headrace.datastream.runtime.storage.Manifest.FilesEntry;
import dev.headrace.datastream.runtime.storage.Manifest.KeyedEntry;
import dev.headrace.datastream.runtime.storage.Manifest.ListEntry;
import dev.headrace.datastream.runtime.storage.Manifest.OperatorEntry;
import dev.headrace.datastream.spi.snapshot.ListPart;
import dev.headrace.datastream.spi.snapshot.ListPart.Distribution;
import dev.headrace.datastream.spi.snapshot.RestoredState;
import dev.headrace.datastream.spi.snapshot.StoredFilesPart;
import dev.headrace.datastream.spi.snapshot.StoredKeyedPart;
import dev.headrace.datastream.spi.state.KeyGroups;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** One subtask's share of a stored operator's state, at any parallelism. */
record Share(StoredCheckpoint checkpoint, OperatorEntry operator, int subtask, int parallelism, int keyGroups) {
    private record FormerList(int writer, ListEntry list) {}

    RestoredState read() throws IOException {
        Map<List<Object>, List<FormerList>> listsByName = new LinkedHashMap<>();
        List<StoredKeyedPart> keyed = new ArrayList<>();
        List<StoredFilesPart> files = new ArrayList<>();
        for (int writer = 0; writer < formerParallelism(); writer++) {
            StoredSubtask former = former(writer);
            for (ListEntry list : former.entry().lists()) {
                listsByName
                        .computeIfAbsent(
                                List.of(list.header().name(), list.header().kind(), list.distribution()),
                                name -> new ArrayList<>())
                        .add(new FormerList(writer, list));
            }
            for (KeyedEntry entry : former.entry().keyed()) {
                keyed.add(former.keyed(entry, isRegrouped(), this::owns));
            }
            FilesEntry entry = former.entry().files();
            if (entry != null) {
                files.add(new StoredFilesPart(
                        entry.backend(),
                        entry.headers(),
                        entry.details(),
                        entry.files().stream().map(former::file).toList(),
                        writer,
                        formerParallelism(),
                        operator.keyGroups()));
            }
        }
        List<ListPart> lists = new ArrayList<>();
        for (List<FormerList> sameName : listsByName.values()) {
            lists.addAll(deal(sameName));
        }
        return new RestoredState(checkpoint.id(), lists, keyed, files);
    }

    private List<ListPart> deal(List<FormerList> lists) throws IOException {
        Distribution distribution = lists.get(0).list().distribution();
        int model = lists.get(subtask % lists.size()).writer();
        long total =
                lists.stream().mapToLong(former -> former.list().elements()).sum();
        List<ListPart> parts = new ArrayList<>();
        long before = 0;
        for (FormerList former : lists) {
            long first = before;
            IntPredicate wanted = switch (distribution) {
                case UNION -> index -> true;
                case BROADCAST -> index -> former.writer() == model;
                case SPLIT ->
                    parallelism == formerParallelism()
                            ? index -> former.writer() == subtask
                            : index -> (first + index) * parallelism / total == subtask;
            };
            ListEntry list = former.list();
            if (IntStream.range(0, list.elements()).anyMatch(wanted)) {
                parts.add(new ListPart(
                        list.header(), distribution, former(former.writer()).elements(list, wanted)));
            }
            before += list.elements();
        }
        return parts.isEmpty() ? List.of(new ListPart(lists.get(0).list().header(), distribution, List.of())) : parts;
    }

    private boolean owns(int group) {
        return KeyGroups.ownerOf(group, keyGroups, parallelism) == subtask;
    }

    private boolean isRegrouped() {
        return keyGroups != operator.keyGroups();
    }

    private int formerParallelism() {
        return operator.subtasks().size();
    }

    private StoredSubtask former(int writer) {
        return new StoredSubtask(checkpoint.path(), operator.subtasks().get(writer));
    }
}
