package dev.headrace.datastream.runtime.task;

import dev.headrace.datastream.rich.TaskInfo;
import dev.headrace.datastream.runtime.batch.SortHeader;
import dev.headrace.datastream.runtime.chain.ChainContext;
import dev.headrace.datastream.runtime.chain.SubtaskInfo;
import dev.headrace.datastream.runtime.core.Blame;
import dev.headrace.datastream.runtime.core.OperatorFailure;
import dev.headrace.datastream.runtime.core.Specializer;
import dev.headrace.datastream.runtime.routing.Router;
import dev.headrace.datastream.runtime.routing.Routers;
import dev.headrace.datastream.spi.graph.JobGraph;
import dev.headrace.datastream.spi.graph.StreamEdge;
import dev.headrace.datastream.spi.plan.Partitioning;
import dev.headrace.network.RecordWriter;
import dev.headrace.serializers.copies.Weighing;
import dev.headrace.types.TypeSerializer;

/** Makes the producer's end of an exchange, whatever carries its buffers. */
final class Exchanges {
    private Exchanges() {}

    /** {@code heaviestObject} is the weight up to which a record may cross as an object; zero if only bytes can. */
    static Exchange<Object> output(
            JobGraph graph,
            StreamEdge edge,
            ChainContext host,
            RecordWriter writer,
            int heaviestObject,
            Specializer specializer) {
        TaskInfo producer = new SubtaskInfo(edge.producer(), host.subtaskIndex(), host.attempt());
        Blame blame = thrown -> host.failing(OperatorFailure.of("The exchange from " + edge, producer, thrown));
        Router<Object> router = Routers.create(edge, writer.channelCount(), host.subtaskIndex(), specializer);
        SortHeader sortHeader =
                graph.isSortedByKey(edge) ? new SortHeader(edge, graph.streams().inputsOf(edge.consumer())) : null;
        TypeSerializer<?> serializer = graph.streams().config().serializerFor(edge.type());
        boolean objects = heaviestObject > 0 && sortHeader == null && mayCrossAsObject(serializer, edge);
        return specializer
                .<Exchange<Object>>copyOf(ExchangeOutput.class)
                .create(blame, router, serializer, writer, sortHeader, objects ? serializer : null, heaviestObject);
    }

    private static boolean mayCrossAsObject(TypeSerializer<?> serializer, StreamEdge edge) {
        // A bare number is faster as bytes, since it then needs no box.
        boolean number = edge.type().isBasicType() && serializer.getLength() != TypeSerializer.VARIABLE_LENGTH;
        // The consumers of a broadcast would share the one copy.
        boolean shared = edge.partitioning() == Partitioning.Kind.BROADCAST && !serializer.isImmutableType();
        return serializer instanceof Weighing<?> && !number && !shared;
    }
}
