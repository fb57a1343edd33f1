package dev.headrace.serializers.encoded;

import dev.headrace.serializers.builtin.ClassFinder;
import dev.headrace.types.EncodedTypeInfo;
import dev.headrace.types.InvalidTypesException;
import dev.headrace.types.SerializerConfig;
import java.io.IOException;
import java.io.InputStream;

/**
 * Links the code that names Protobuf's or Avro's classes, which is in a package below this one, to the copy of the
 * library that a type uses. Nothing else refers to that code, so a job that has neither library loads none of it.
 */
public final class Encodings {
    private static final String OWN_PACKAGE = Encodings.class.getPackageName();

    // For a library that this module's loader does not see. Each hangs on one of that library's classes.
    private static final ClassValue<ClassLoader> BRIDGES = new ClassValue<>() {
        @Override
        protected ClassLoader computeValue(Class<?> library) {
            return new Bridge(library.getClassLoader());
        }
    };

    private Encodings() {}

    public static Encoding of(EncodedTypeInfo<?> type, SerializerConfig config) {
        boolean avro = type.getLibrary() == EncodedTypeInfo.Library.AVRO;
        String marker = avro ? "org.apache.avro.Schema" : "com.google.protobuf.MessageLite";
        String factory = OWN_PACKAGE + (avro ? ".avro.AvroEncodings" : ".protobuf.ProtobufEncodings");
        try {
            Class<?> library = Class.forName(marker, false, type.getTypeClass().getClassLoader());
            return Class.forName(factory, true, loaderFor(library))
                    .asSubclass(Encoding.Factory.class)
                    .getConstructor()
                    .newInstance()
                    .create(type, config);
        } catch (ReflectiveOperationException e) {
            throw new InvalidTypesException("Cannot link the serializer of " + type + " to its library: " + e, e);
        }
    }

    private static ClassLoader loaderFor(Class<?> library) {
        if (ClassFinder.load(library.getName(), Encodings.class.getClassLoader()) == library) {
            Encodings.class.getModule().addReads(library.getModule());
            return Encodings.class.getClassLoader();
        }
        return BRIDGES.get(library);
    }

    /** Defines its own copies of the classes below this package, which then see both Headrace and the library. */
    private static final class Bridge extends ClassLoader {
        private static final String HEADRACE = OWN_PACKAGE.substring(0, OWN_PACKAGE.lastIndexOf("serializers"));

        Bridge(ClassLoader library) {
            super("headrace-encodings", library);
            Encodings.class.getModule().addExports(OWN_PACKAGE, getUnnamedModule());
        }

        @Override
        protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            if (name.startsWith(OWN_PACKAGE + ".") && name.lastIndexOf('.') > OWN_PACKAGE.length()) {
                Class<?> loaded = findLoadedClass(name);
                return loaded == null ? findClass(name) : loaded;
            }
            return name.startsWith(HEADRACE)
                    ? Class.forName(name, false, Encodings.class.getClassLoader())
                    : super.loadClass(name, resolve);
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            try (InputStream file =
                    Encodings.class.getModule().getResourceAsStream(name.replace('.', '/') + ".class")) {
                if (file == null) {
                    throw new ClassNotFoundException(name);
                }
                byte[] bytes = file.readAllBytes();
                return defineClass(name, bytes, 0, bytes.length);
            } catch (IOException e) {
                throw new ClassNotFoundException(name, e);
            }
        }
    }
}
