package dev.headrace.flink.connectors;

import dev.headrace.datastream.connector.Boundedness;
import dev.headrace.datastream.connector.Source;
import dev.headrace.datastream.connector.SplitReader;
import dev.headrace.datastream.job.InvalidProgramException;
import dev.headrace.types.TypeInformation;
import java.util.List;

/** Holds the place of a Flink source until the job is translated. */
public record NativeSource<T>(org.apache.flink.api.connector.source.Source<T, ?, ?> source, TypeInformation<T> type)
        implements Source<T, String> {
    @Override
    public TypeInformation<T> getProducedType() {
        return type;
    }

    @Override
    public Boundedness getBoundedness() {
        return Boundedness.valueOf(source.getBoundedness().name());
    }

    @Override
    public List<String> listSplits(int parallelism) {
        throw needsFlink(source);
    }

    @Override
    public SplitReader<T> open(String split) {
        throw needsFlink(source);
    }

    static InvalidProgramException needsFlink(Object connector) {
        return new InvalidProgramException(connector.getClass().getName()
                + " is a connector of Flink's, and runs only there. Set headrace.runner to flink.");
    }
}
