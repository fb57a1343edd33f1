package dev.headrace.files.sink;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.headrace.datastream.connector.InitContext;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Clears up after dead writers. Other jobs may share the folder, so a hidden file goes only if no checkpoint needs it:
 *
 * <ul>
 *   <li>its writer never took part in a checkpoint; or
 *   <li>its writer saw none complete, and this job starts from where that writer's did; or
 *   <li>its writer is in the checkpoint being restored, and began the file after it.
 * </ul>
 */
final class Leftovers extends SimpleFileVisitor<Path> {
    /** The note that follows {@link #startingPoint} once a checkpoint is complete. */
    static final String CHECKPOINTED = "checkpointed\n";

    private static final Pattern HIDDEN_PART = Pattern.compile(
            "\\..*-(\\p{XDigit}{8}-[\\p{XDigit}-]{27})-(\\d{10}).*" + Pattern.quote(StagedFile.UNFINISHED));

    private final List<Claim> dead = new ArrayList<>();
    private final Set<String> live = new HashSet<>();
    private final Set<String> withFilesLeft = new HashSet<>();
    private final Map<String, Long> firstUnneededPart = new HashMap<>();

    private Leftovers() {}

    /** The note that a writer makes at its first checkpoint. */
    static String startingPoint(InitContext context) {
        return "job %s from checkpoint %s\n"
                .formatted(
                        UUID.nameUUIDFromBytes(context.getJobInfo().getJobName().getBytes(UTF_8)),
                        context.getRestoredCheckpointId().orElse(-1));
    }

    /** Also commits what the restored writers had in hand. One at a time, or a sweep would look like a live writer. */
    static synchronized void clear(Path folder, String startingPoint, Collection<WriterState> restored)
            throws IOException {
        Leftovers sweep = new Leftovers();
        try {
            sweep.takeOverClaims(folder, startingPoint);
            for (WriterState state : restored) {
                sweep.restore(state);
            }
            sweep.deleteUnneeded(folder, restored);
        } finally {
            for (Claim claim : sweep.dead) {
                claim.close();
            }
        }
    }

    private void takeOverClaims(Path folder, String startingPoint) throws IOException {
        try (DirectoryStream<Path> claims = Files.newDirectoryStream(folder, Claim.PREFIX + "*")) {
            for (Path file : claims) {
                takeOver(folder, String.valueOf(file.getFileName()).substring(Claim.PREFIX.length()), startingPoint);
            }
        }
    }

    private void takeOver(Path folder, String writer, String startingPoint) throws IOException {
        Claim claim;
        try {
            claim = Claim.takeOver(folder, writer);
        } catch (NoSuchFileException | AccessDeniedException goneOrAnotherUsers) {
            return;
        }
        if (claim == null) {
            live.add(writer);
            return;
        }
        dead.add(claim);
        String notes = claim.notes();
        firstUnneededPart.put(writer, notes.isEmpty() || notes.equals(startingPoint) ? 0 : Long.MAX_VALUE);
    }

    private void restore(WriterState state) throws IOException {
        for (StagedFile file : state.unfinished()) {
            if (live.contains(state.writer()) && Files.exists(file.hidden())) {
                throw new IOException(
                        file.hidden() + " is still being written by the job that took the checkpoint. Stop that job.");
            }
        }
        StagedFile.commitAll(state.unfinished());
        firstUnneededPart.replace(state.writer(), state.nextPart());
    }

    private void deleteUnneeded(Path folder, Collection<WriterState> restored) throws IOException {
        if (dead.isEmpty()) {
            return;
        }
        Files.walkFileTree(folder, Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, this);
        // What remains of a restored writer's files is being committed by other subtasks.
        restored.forEach(state -> withFilesLeft.remove(state.writer()));
        for (Claim claim : dead) {
            if (!withFilesLeft.contains(claim.writer())) {
                claim.delete();
            }
        }
    }

    @Override
    public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) throws IOException {
        Matcher name = HIDDEN_PART.matcher(String.valueOf(file.getFileName()));
        if (name.matches()) {
            if (Long.parseLong(name.group(2)) >= firstUnneededPart.getOrDefault(name.group(1), Long.MAX_VALUE)) {
                Files.deleteIfExists(file);
            } else {
                withFilesLeft.add(name.group(1));
            }
        }
        return FileVisitResult.CONTINUE;
    }

    /** Live writers rename files meanwhile, and a folder that cannot be read holds nothing of this job's. */
    @Override
    public FileVisitResult visitFileFailed(Path file, IOException cause) {
        return FileVisitResult.CONTINUE;
    }
}
