import org.jspecify.annotations.NullMarked;

/** A live page and Prometheus metrics for a running job. */
@NullMarked
@SuppressWarnings("requires-automatic")
module dev.headrace.dashboard {
    requires transitive dev.headrace.datastream;
    requires com.google.common;
    requires jdk.httpserver;
    requires org.eclipse.elk.alg.layered;
    requires org.eclipse.elk.core;
    requires org.eclipse.elk.graph;
    requires org.eclipse.emf.common;
    requires org.eclipse.emf.ecore;
    requires tools.jackson.databind;
    requires uplot;

    // ELK's jars are automatic modules, which cannot say that they need this.
    requires java.xml;

    exports dev.headrace.dashboard;

    opens dev.headrace.dashboard to
            tools.jackson.databind;
}
