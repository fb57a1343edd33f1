package dev.headrace.compatibility;

import java.io.File;
import java.io.IOException;
import java.io.PrintStream;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.lang.module.ModuleReader;
import java.lang.module.ModuleReference;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Rewrites the Flink class names in Java sources to the Headrace classes, on the class path, with the same simple names.
 * It needs only the JDK, so that it runs as a single source file.
 */
public final class PortImports {
    private static final Pattern FLINK_CLASS =
            Pattern.compile("\\borg\\.apache\\.flink(?:\\.[a-z]\\w*)*\\.([A-Z]\\w*|\\*)");
    private static final Pattern CLASS_FILE = Pattern.compile("(.+)/(\\w+)\\.class");

    private final Map<String, String> classBySimpleName = new HashMap<>();

    public PortImports() throws IOException {
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
            Path path = Path.of(entry);
            if (path.toFile().getName().startsWith("headrace-") || Files.exists(path.resolve("module-info.class"))) {
                for (ModuleReference module : ModuleFinder.of(path).findAll()) {
                    index(module);
                }
            }
        }
    }

    private void index(ModuleReference module) throws IOException {
        Set<String> exported = module.descriptor().exports().stream()
                .filter(export -> !export.isQualified() && export.source().startsWith("dev.headrace."))
                .map(ModuleDescriptor.Exports::source)
                .collect(Collectors.toSet());
        try (ModuleReader reader = module.open();
                Stream<String> files = reader.list()) {
            files.map(CLASS_FILE::matcher).filter(Matcher::matches).forEach(file -> {
                String folder = file.group(1).replace('/', '.');
                if (exported.contains(folder)) {
                    classBySimpleName.put(file.group(2), folder + "." + file.group(2));
                }
            });
        }
    }

    /** Names that have no counterpart stay as they are, and are added to {@code left}. */
    public String port(String source, Set<String> left) {
        return FLINK_CLASS.matcher(source).replaceAll(name -> {
            if (!classBySimpleName.containsKey(name.group(1))) {
                left.add(name.group());
            }
            return classBySimpleName.getOrDefault(name.group(1), name.group());
        });
    }

    /** Answers whether nothing of Flink is left in the file. */
    boolean portInPlace(Path file, PrintStream report) throws IOException {
        // One character per byte, so that all else comes out as it went in, whatever the file's encoding.
        String source = Files.readString(file, StandardCharsets.ISO_8859_1);
        Set<String> left = new TreeSet<>();
        String ported = port(source, left);
        if (!ported.equals(source)) {
            Files.writeString(file, ported, StandardCharsets.ISO_8859_1);
        }
        for (String name : left) {
            report.println(file + ": " + name
                    + (name.endsWith("*") ? " is a wildcard; import its classes by name." : " has no counterpart."));
        }
        return left.isEmpty();
    }

    public static void main(String[] args) throws IOException {
        if (args.length != 1 || !Files.exists(Path.of(args[0]))) {
            System.err.println("Give the folder of Java sources, or the one file, to change in place.");
            System.exit(2);
        }
        PortImports porter = new PortImports();
        boolean whole = true;
        try (Stream<Path> tree = Files.walk(Path.of(args[0]).toRealPath())) {
            for (Path file : tree.filter(path -> path.toString().endsWith(".java") && Files.isRegularFile(path))
                    .toList()) {
                whole &= porter.portInPlace(file, System.err);
            }
        }
        System.exit(whole ? 0 : 1);
    }
}
