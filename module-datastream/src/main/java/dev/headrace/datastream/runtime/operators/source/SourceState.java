package dev.headrace.datastream.runtime.operators.source;

import dev.headrace.datastream.connector.Boundedness;
import dev.headrace.datastream.connector.Source;
import dev.headrace.types.TypeExtractor;
import dev.headrace.types.TypeInformation;
import java.io.Serializable;

/** What a source's subtasks and the host that lists its splits agree on, since their state is stored together. */
public final class SourceState {
    /** The names of the host's two lists. */
    public static final String SPLITS = "listed";

    public static final String LISTING = "listing";

    private SourceState() {}

    /** Whether the source has no end, and would give the same records again if it started afresh. */
    public static boolean isEndless(Source<?, ?> source) {
        return source.getBoundedness() != Boundedness.BOUNDED && !source.isLive();
    }

    public static <S extends Serializable> TypeInformation<S> typeOfSplits(Source<?, S> source) {
        TypeInformation<S> declared = source.getSplitType();
        return declared != null ? declared : TypeExtractor.getTypeArgument(source, Source.class, 1);
    }
}
