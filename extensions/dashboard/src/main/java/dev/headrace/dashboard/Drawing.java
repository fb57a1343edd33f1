package dev.headrace.dashboard;

import java.util.List;

/** Where the page draws a job's chains and exchanges, in CSS pixels. */
record Drawing(double width, double height, List<Card> cards, List<Arrow> arrows) {
    record Position(double x, double y) {}

    record Box(double x, double y, double width, double height) {}

    record Card(int chain, Box box) {}

    /** An exchange, by its index among the job's edges. */
    record Arrow(int edge, String partitioning, List<Position> route, Box label) {}
}
