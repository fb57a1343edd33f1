package dev.headrace.paimon;

import dev.headrace.datastream.lookup.LookupReader;
import dev.headrace.datastream.lookup.LookupTable;
import dev.headrace.serializers.binding.RecordBinding;
import dev.headrace.types.TypeInformation;
import java.net.URI;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/**
 * A Paimon table, with a primary key or append-only, for a lookup join. A full cache loads its latest snapshot and then
 * follows its commits. Columns are matched to fields by name, and others are not read. Instances are immutable.
 */
public final class PaimonTable<R> implements LookupTable<R> {
    private static final long serialVersionUID = 1L;

    private final Location location;
    private final TypeInformation<R> type;
    private final boolean newestPartitionOnly;

    private PaimonTable(Location location, TypeInformation<R> type, boolean newestPartitionOnly) {
        var unused = RecordBinding.of(type);
        this.location = location;
        this.type = type;
        this.newestPartitionOnly = newestPartitionOnly;
    }

    /** The table's own folder, which holds {@code schema} and {@code snapshot}. */
    public static <R> PaimonTable<R> at(Path folder, Class<R> type) {
        return at(folder.toUri(), Map.of(), TypeInformation.of(type));
    }

    /** The options are those of Paimon's file system for the URI's scheme, such as an endpoint and credentials. */
    public static <R> PaimonTable<R> at(URI folder, Map<String, String> options, TypeInformation<R> type) {
        return new PaimonTable<>(new Location.Folder(folder, new HashMap<>(options)), type, false);
    }

    /** The options are those of Paimon's catalog, such as {@code warehouse}. The name is {@code database.table}. */
    public static <R> PaimonTable<R> inCatalog(Map<String, String> options, String name, Class<R> type) {
        return inCatalog(options, name, TypeInformation.of(type));
    }

    public static <R> PaimonTable<R> inCatalog(Map<String, String> options, String name, TypeInformation<R> type) {
        return new PaimonTable<>(new Location.InCatalog(new HashMap<>(options), name), type, false);
    }

    /** Only the rows with the greatest value in the first partition column. When a greater one comes, it takes over. */
    public PaimonTable<R> newestPartitionOnly() {
        return new PaimonTable<>(location, type, true);
    }

    @Override
    public TypeInformation<R> rowType() {
        return type;
    }

    @Override
    public LookupReader<R> open() throws Exception {
        return new PaimonReader<>(location, type, newestPartitionOnly);
    }
}
