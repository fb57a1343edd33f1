package dev.headrace.flink.submit;

import dev.headrace.datastream.config.CheckpointingOptions;
import dev.headrace.datastream.connector.PushSource;
import dev.headrace.datastream.connector.Source;
import dev.headrace.datastream.functions.SharedHandle;
import dev.headrace.datastream.job.InvalidProgramException;
import dev.headrace.datastream.spi.graph.StreamEdge;
import dev.headrace.datastream.spi.graph.StreamNode;
import dev.headrace.flink.plan.EmbeddedStart;
import dev.headrace.flink.plan.Role;
import dev.headrace.flink.plan.Shipment;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.flink.streaming.runtime.io.MultipleInputSelectionHandler;
import org.jspecify.annotations.Nullable;

/** Finds all that keeps a job from moving to Flink, by watching what would be sent there. */
final class MoveCheck {
    private static final String REMOTE_STREAMS = "dev.headrace.datastream.remote.";

    private final @Nullable List<Path> sharedPaths;
    private final Set<String> obstacles = new LinkedHashSet<>();

    private MoveCheck(@Nullable List<Path> sharedPaths) {
        this.sharedPaths = sharedPaths;
    }

    /** {@code sharedPaths} are the folders that every machine of the cluster has, or null if all runs on this one. */
    static void require(Shipment plan, @Nullable List<Path> sharedPaths) {
        MoveCheck check = new MoveCheck(sharedPaths);
        for (StreamNode step : plan.graph().nodes()) {
            if (plan.roleOf(step.id()) != Role.COLLECT) {
                check.inspect(step, plan.inputsOf(step.id()));
            }
        }
        check.inspectCheckpointDirectory(plan);
        if (!check.obstacles.isEmpty()) {
            throw new InvalidProgramException(
                    "The job cannot move to Flink.\n- " + String.join("\n- ", check.obstacles));
        }
    }

    private void inspectCheckpointDirectory(Shipment plan) {
        String location = plan.config().getSettings().get(CheckpointingOptions.CHECKPOINTS_DIRECTORY);
        Path path = location == null ? null : EmbeddedStart.localPath(location);
        if (sharedPaths != null && path != null && !isShared(path)) {
            obstacles.add("The setting " + CheckpointingOptions.CHECKPOINTS_DIRECTORY.key() + " " + usesLocalPath(path)
                    + ", or leave the setting to the cluster.");
        }
    }

    private static String usesLocalPath(Path path) {
        return "uses the local path " + path + ", which on a cluster means another folder on each machine. Mount it "
                + "at the same absolute path on all of them and list it in " + FlinkOptions.SHARED_PATHS.key();
    }

    private void inspect(StreamNode step, List<StreamEdge> inputs) {
        if (inputs.size() > MultipleInputSelectionHandler.MAX_SUPPORTED_INPUT_COUNT) {
            add(
                    step,
                    "has %d inputs, and Flink allows %d. Unite them in groups, with a map after each."
                            .formatted(inputs.size(), MultipleInputSelectionHandler.MAX_SUPPORTED_INPUT_COUNT));
        }
        try (ObjectOutputStream stream = new Watching(step)) {
            stream.writeObject(step);
            for (StreamEdge input : inputs) {
                stream.writeObject(new Object[] {input.router(), input.side(), input.type()});
            }
        } catch (IOException e) {
            add(step, "cannot be sent to another machine: " + e + ". Make that in open(...), in a transient field.");
        }
    }

    private void add(StreamNode step, String obstacle) {
        obstacles.add("Operator \"" + step.name() + "\" " + obstacle);
    }

    /** Why the object cannot move, or null if it can as far as it alone goes. */
    private @Nullable String obstacleIn(Object object) {
        if (object instanceof PushSource<?>) {
            return "reads a PushSource, which only threads of this JVM can feed. Write the records to Kafka or to files, "
                    + "and read them from there.";
        }
        if (object.getClass().getName().startsWith(REMOTE_STREAMS)) {
            return "exchanges a stream with another JVM over Headrace's own network, whose ends have fixed addresses. "
                    + "Use Kafka in between.";
        }
        if (object instanceof SharedHandle<?> handle) {
            return "shares a live " + handle.get().getClass().getName() + " through a SharedHandle, which cannot leave "
                    + "this JVM. Make one for each subtask in open(...), and get results out through a sink, "
                    + "executeAndCollect or an accumulator.";
        }
        if (object instanceof Source<?, ?> && awaitsJobEnd(object.getClass())) {
            return "has a source that overrides onJobEnd, and Flink does not tell a source how the job has ended. "
                    + "Release resources in tearDown, and act on the outcome after execute().";
        }
        if (sharedPaths != null && LocalPlaces.isDatabaseInMemory(object)) {
            return "uses a database in memory, of which each TaskManager would have its own. Use a database server.";
        }
        Path path = sharedPaths == null ? null : LocalPlaces.pathOf(object);
        if (path != null && !isShared(path)) {
            return usesLocalPath(path) + ", or use one of Flink's connectors through FlinkConnectors.";
        }
        return null;
    }

    private boolean isShared(Path path) {
        return sharedPaths != null && path.isAbsolute() && sharedPaths.stream().anyMatch(path.normalize()::startsWith);
    }

    private static boolean awaitsJobEnd(Class<?> source) {
        try {
            Class<?> declaring = source.getMethod("onJobEnd", Throwable.class).getDeclaringClass();
            return !declaring.getPackageName().matches("dev\\.headrace\\.(datastream|files|kafka|jdbc|paimon)\\b.*");
        } catch (NoSuchMethodException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }

    private final class Watching extends ObjectOutputStream {
        private final StreamNode step;

        Watching(StreamNode step) throws IOException {
            super(OutputStream.nullOutputStream());
            this.step = step;
            enableReplaceObject(true);
        }

        @Override
        protected @Nullable Object replaceObject(Object object) {
            String obstacle = obstacleIn(object);
            if (obstacle == null) {
                return object;
            }
            add(step, obstacle);
            return null;
        }
    }
}
