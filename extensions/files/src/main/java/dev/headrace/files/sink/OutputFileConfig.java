package dev.headrace.files.sink;

import java.io.Serializable;

/** How finished files are named: {@code PREFIX-WRITER-NUMBER} and the suffix. */
public final class OutputFileConfig implements Serializable {
    private static final long serialVersionUID = 1L;

    private final String partPrefix;
    private final String partSuffix;

    public OutputFileConfig(String partPrefix, String partSuffix) {
        if (partPrefix.startsWith(".") || (partPrefix + partSuffix).chars().anyMatch(c -> c == '/' || c == '\\')) {
            throw new IllegalArgumentException(
                    "A part's name cannot start with a dot or hold a slash, as \"%s-...%s\" would."
                            .formatted(partPrefix, partSuffix));
        }
        this.partPrefix = partPrefix;
        this.partSuffix = partSuffix;
    }

    public static OutputFileConfigBuilder builder() {
        return new OutputFileConfigBuilder();
    }

    public String getPartPrefix() {
        return partPrefix;
    }

    public String getPartSuffix() {
        return partSuffix;
    }

    /** Starts with the prefix {@code part} and no suffix. */
    public static final class OutputFileConfigBuilder {
        private String prefix = "part";
        private String suffix = "";

        private OutputFileConfigBuilder() {}

        public OutputFileConfigBuilder withPartPrefix(String partPrefix) {
            prefix = partPrefix;
            return this;
        }

        public OutputFileConfigBuilder withPartSuffix(String partSuffix) {
            suffix = partSuffix;
            return this;
        }

        public OutputFileConfig build() {
            return new OutputFileConfig(prefix, suffix);
        }
    }
}
