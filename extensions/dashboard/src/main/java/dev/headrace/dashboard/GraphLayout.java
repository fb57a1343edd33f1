package dev.headrace.dashboard;

import dev.headrace.dashboard.Drawing.Arrow;
import dev.headrace.dashboard.Drawing.Box;
import dev.headrace.dashboard.Drawing.Card;
import dev.headrace.dashboard.Drawing.Position;
import dev.headrace.datastream.job.ChainStats;
import dev.headrace.datastream.job.EdgeStats;
import dev.headrace.datastream.job.JobStats;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.eclipse.elk.alg.layered.LayeredLayoutProvider;
import org.eclipse.elk.alg.layered.options.LayeredOptions;
import org.eclipse.elk.alg.layered.options.NodePlacementStrategy;
import org.eclipse.elk.alg.layered.options.WrappingStrategy;
import org.eclipse.elk.core.data.LayoutMetaDataService;
import org.eclipse.elk.core.options.Direction;
import org.eclipse.elk.core.options.PortConstraints;
import org.eclipse.elk.core.options.PortSide;
import org.eclipse.elk.core.util.NullElkProgressMonitor;
import org.eclipse.elk.graph.ElkEdge;
import org.eclipse.elk.graph.ElkEdgeSection;
import org.eclipse.elk.graph.ElkNode;
import org.eclipse.elk.graph.ElkPort;
import org.eclipse.elk.graph.ElkShape;
import org.eclipse.elk.graph.util.ElkGraphUtil;

/** Lays a job out from left to right: a card for each chain, with a row for each operator, where its arrows attach. */
final class GraphLayout {
    // The heights are those of a card's parts in page.css.
    private static final int HEADER_HEIGHT = 34;
    private static final int ROW_HEIGHT = 22;
    private static final int FOOTER_HEIGHT = 46;
    private static final int CARD_WIDTH = 196;
    private static final int LABEL_WIDTH = 64;
    private static final int LABEL_HEIGHT = 30;
    // A wider graph would be unreadable on a screen, so it goes on in another row.
    private static final int WIDEST = 2000;

    private final JobStats job;
    private final ElkNode root = ElkGraphUtil.createGraph();
    private final Map<Integer, ElkNode> chainToNode = new LinkedHashMap<>();
    private final Map<Integer, Row> operatorToRow = new HashMap<>();
    private final Map<Integer, ElkEdge> indexToEdge = new LinkedHashMap<>();
    private final Map<End, ElkPort> ports = new HashMap<>();

    private record Row(ElkNode card, int index) {}

    private record End(int operator, PortSide side) {}

    private GraphLayout(JobStats job) {
        this.job = job;
        job.chains().forEach(this::addCard);
        for (int index = 0; index < job.edges().size(); index++) {
            EdgeStats edge = job.edges().get(index);
            if (!edge.chained()) {
                ElkEdge arrow =
                        ElkGraphUtil.createSimpleEdge(port(edge.from(), PortSide.EAST), port(edge.to(), PortSide.WEST));
                ElkGraphUtil.createLabel(edge.partitioning(), arrow).setDimensions(LABEL_WIDTH, LABEL_HEIGHT);
                indexToEdge.put(index, arrow);
            }
        }
    }

    static Drawing of(JobStats job) {
        // This registers the options, whose defaults the algorithm reads.
        LayoutMetaDataService.getInstance(GraphLayout.class.getClassLoader());
        Drawing straight = new GraphLayout(job).draw(WrappingStrategy.OFF);
        return straight.width() <= WIDEST ? straight : new GraphLayout(job).draw(WrappingStrategy.MULTI_EDGE);
    }

    private void addCard(ChainStats chain) {
        ElkNode card = ElkGraphUtil.createNode(root);
        card.setDimensions(
                CARD_WIDTH, HEADER_HEIGHT + ROW_HEIGHT * chain.operators().size() + FOOTER_HEIGHT);
        card.setProperty(LayeredOptions.PORT_CONSTRAINTS, PortConstraints.FIXED_POS);
        chainToNode.put(chain.id(), card);
        for (int index = 0; index < chain.operators().size(); index++) {
            operatorToRow.put(chain.operators().get(index).id(), new Row(card, index));
        }
    }

    private ElkPort port(int operator, PortSide side) {
        return ports.computeIfAbsent(new End(operator, side), end -> {
            Row row = Objects.requireNonNull(operatorToRow.get(operator));
            ElkPort port = ElkGraphUtil.createPort(row.card());
            port.setProperty(LayeredOptions.PORT_SIDE, side);
            port.setLocation(side == PortSide.EAST ? CARD_WIDTH : 0, HEADER_HEIGHT + ROW_HEIGHT * (row.index() + 0.5));
            return port;
        });
    }

    private Drawing draw(WrappingStrategy wrapping) {
        root.setProperty(LayeredOptions.DIRECTION, Direction.RIGHT);
        root.setProperty(LayeredOptions.NODE_PLACEMENT_STRATEGY, NodePlacementStrategy.BRANDES_KOEPF);
        root.setProperty(LayeredOptions.SPACING_NODE_NODE, 22.0);
        root.setProperty(LayeredOptions.SPACING_NODE_NODE_BETWEEN_LAYERS, 18.0);
        root.setProperty(LayeredOptions.SPACING_EDGE_NODE_BETWEEN_LAYERS, 16.0);
        root.setProperty(LayeredOptions.WRAPPING_STRATEGY, wrapping);
        root.setProperty(LayeredOptions.ASPECT_RATIO, 1.6);
        new LayeredLayoutProvider().layout(root, new NullElkProgressMonitor());

        List<Card> cards = new ArrayList<>();
        chainToNode.forEach((chain, node) -> cards.add(new Card(chain, box(node))));
        List<Arrow> arrows = new ArrayList<>();
        indexToEdge.forEach((index, edge) -> arrows.add(new Arrow(
                index,
                job.edges().get(index).partitioning(),
                route(edge.getSections().get(0)),
                box(edge.getLabels().get(0)))));
        return new Drawing(root.getWidth(), root.getHeight(), cards, arrows);
    }

    private static Box box(ElkShape shape) {
        return new Box(shape.getX(), shape.getY(), shape.getWidth(), shape.getHeight());
    }

    private static List<Position> route(ElkEdgeSection section) {
        List<Position> route = new ArrayList<>();
        route.add(new Position(section.getStartX(), section.getStartY()));
        section.getBendPoints().forEach(bend -> route.add(new Position(bend.getX(), bend.getY())));
        route.add(new Position(section.getEndX(), section.getEndY()));
        return route;
    }
}
