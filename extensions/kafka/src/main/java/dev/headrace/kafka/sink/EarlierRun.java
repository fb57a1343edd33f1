package dev.headrace.kafka.sink;

import dev.headrace.datastream.connector.BadInputException;
import dev.headrace.datastream.connector.InitContext;
import dev.headrace.kafka.client.Clients;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.jspecify.annotations.Nullable;

/** Finds out how far a writer of an earlier run had got with the batches that a checkpoint has of it. */
final class EarlierRun {
    private final String writerId;
    private final PacedConnection connection;
    private final Topics topics;
    private final Markers markers;
    private final InitContext context;
    private final MissingMarkerPolicy missingMarker;
    private @Nullable Map<String, Long> markerByTopic;
    private boolean known;
    private @Nullable String warned;

    EarlierRun(
            String writerId,
            PacedConnection connection,
            Topics topics,
            Markers markers,
            InitContext context,
            MissingMarkerPolicy missingMarker) {
        this.writerId = writerId;
        this.connection = connection;
        this.topics = topics;
        this.markers = markers;
        this.context = context;
        this.missingMarker = missingMarker;
    }

    /** The number before that of the first batch that must be written, or else the number of the last. */
    long lastSettled(List<HeldBatch> batches) throws IOException, InterruptedException {
        if (markerByTopic == null) {
            known = markers.isWriterKnown();
            // An unknown id has no open transaction, and must stay unknown in case the job stops here.
            if (known) {
                connection.producer().initTransactions();
                connection.reopenWith(connection.clients());
            }
            markerByTopic = markers.read();
        }
        long reached = markerByTopic.isEmpty() ? 0 : Collections.max(markerByTopic.values());
        long settled = batches.get(0).number - 1;
        List<HeldBatch> orphans = new ArrayList<>();
        for (HeldBatch batch : batches) {
            if (batch.number > reached) {
                Set<String> own = batch.topics();
                if (!Collections.disjoint(own, markerByTopic.keySet())) {
                    break;
                }
                if (known && !anyExists(own)) {
                    orphans.add(batch);
                } else if (isToBeResent()) {
                    break;
                }
            }
            settled = batch.number;
        }
        rejectAgain(batches.stream().filter(batch -> batch.number <= reached).toList());
        for (HeldBatch orphan : orphans) {
            leaveOut(orphan);
        }
        return settled;
    }

    /** Whether or not it was written before its topics were deleted, nobody can read it now. */
    private void leaveOut(HeldBatch orphan) throws IOException {
        warn("The restored checkpoint has records for the topics " + orphan.topics()
                + ", which have been deleted. They are left out.");
        if (context.hasDeadLetters()) {
            for (ProducerRecord<byte[], byte[]> message : orphan.messages()) {
                context.reject(
                        RefusedMessages.letterOf(
                                message, "The topic has been deleted, perhaps after this was written."),
                        null);
            }
        }
    }

    /** For a batch whose marker is missing. */
    private boolean isToBeResent() throws BadInputException {
        String doubt =
                ("The broker at %s cannot say whether the records in the restored checkpoint were committed: the marker "
                                + "in the consumer group %s has expired, was deleted, or is on another cluster.")
                        .formatted(connection.clients().get(Clients.SERVERS), writerId);
        if (missingMarker == MissingMarkerPolicy.FAIL) {
            throw new BadInputException(
                    doubt + " If the job stopped cleanly or ran on after that checkpoint, they were: "
                            + "call setMissingMarkerPolicy with SKIP. To write them, perhaps twice, call it with RESEND.");
        }
        boolean skip = missingMarker == MissingMarkerPolicy.SKIP;
        warn(doubt + (skip ? " They are taken as written." : " They are written now."));
        return !skip;
    }

    private boolean anyExists(Set<String> names) throws IOException, InterruptedException {
        for (String name : names) {
            if (topics.isPresent(name)) {
                return true;
            }
        }
        return false;
    }

    private void warn(String message) {
        if (!message.equals(warned)) {
            warned = message;
            Clients.warn(message);
        }
    }

    /** The letters of a committed batch came after the checkpoint, so the restore has undone them. */
    private void rejectAgain(List<HeldBatch> committed) throws IOException, InterruptedException {
        if (committed.isEmpty() || !context.hasDeadLetters()) {
            return;
        }
        Map<Long, BitSet> refused = markers.readRefused(committed);
        for (HeldBatch batch : committed) {
            BitSet positions = refused.get(batch.number);
            if (positions != null) {
                List<ProducerRecord<byte[], byte[]>> messages = batch.messages();
                for (int index : positions.stream().toArray()) {
                    context.reject(
                            RefusedMessages.letterOf(
                                    messages.get(index), "The broker refused it before the job was restored."),
                            null);
                }
            }
        }
    }
}
