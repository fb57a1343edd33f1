package dev.headrace.serializers.encoded.protobuf;

import com.google.protobuf.DescriptorProtos.FileDescriptorProto;
import com.google.protobuf.Descriptors.FileDescriptor;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the class that was generated for a {@code .proto} file, by the names that the compiler may have given it. */
final class GeneratedFiles {
    private GeneratedFiles() {}

    /** Null unless there is a class for exactly this file. */
    static @Nullable Class<?> classOf(FileDescriptorProto file, @Nullable ClassLoader loader) {
        String folder = file.getOptions().hasJavaPackage() ? file.getOptions().getJavaPackage() : file.getPackage();
        String name = file.getOptions().hasJavaOuterClassname()
                ? file.getOptions().getJavaOuterClassname()
                : camelCase(file.getName().replaceAll(".*/|\\.proto$", ""));
        for (String suffix : List.of("", "OuterClass", "Proto")) {
            Class<?> found = FileClasses.find((folder.isEmpty() ? "" : folder + ".") + name + suffix, loader);
            FileDescriptor described = found == null ? null : descriptorOf(found);
            // As bytes, since options that are extensions may have been parsed on one side only.
            if (described != null && described.toProto().toByteString().equals(file.toByteString())) {
                return found;
            }
        }
        return null;
    }

    static @Nullable FileDescriptor descriptorOf(Class<?> file) {
        try {
            return (FileDescriptor) file.getMethod("getDescriptor").invoke(null);
        } catch (ReflectiveOperationException e) {
            return null;
        }
    }

    private static String camelCase(String name) {
        StringBuilder camel = new StringBuilder();
        boolean starts = true;
        for (int i = 0; i < name.length(); i++) {
            char next = name.charAt(i);
            if (Character.isLetterOrDigit(next)) {
                camel.append(starts ? Character.toUpperCase(next) : next);
            }
            starts = !Character.isLetter(next);
        }
        return camel.toString();
    }
}
