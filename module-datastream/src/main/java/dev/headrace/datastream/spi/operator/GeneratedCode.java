package dev.headrace.datastream.spi.operator;

import dev.headrace.datastream.spi.support.Shared;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.WeakHashMap;

/**
 * Classes that were generated while the job was planned. They travel as bytes in an {@link OperatorFactory}, and are
 * defined where the task runs. Operators with equal code in one JVM get the same classes, so they can pass each other
 * instances.
 */
public final class GeneratedCode implements Shared {
    private static final long serialVersionUID = 1L;
    // By the loader of the job's classes. Only a running job keeps either loader alive.
    private static final WeakHashMap<ClassLoader, List<WeakReference<Definer>>> DEFINED = new WeakHashMap<>();

    private final TreeMap<String, byte[]> classFiles = new TreeMap<>();

    /** By the classes' binary names. They may use each other, and what is public among the job's classes. */
    public GeneratedCode(Map<String, byte[]> classFiles) {
        classFiles.forEach((name, bytes) -> this.classFiles.put(name, bytes.clone()));
    }

    /** To be called on a task's thread, whose context class loader finds the job's classes. */
    public <T> Class<? extends T> load(String name, Class<T> type) throws ClassNotFoundException {
        return definerUnder(Thread.currentThread().getContextClassLoader())
                .loadClass(name)
                .asSubclass(type);
    }

    private Definer definerUnder(ClassLoader parent) {
        synchronized (DEFINED) {
            List<WeakReference<Definer>> known = DEFINED.computeIfAbsent(parent, absent -> new ArrayList<>());
            known.removeIf(reference -> reference.get() == null);
            for (WeakReference<Definer> reference : known) {
                Definer definer = reference.get();
                if (definer != null && hasFiles(definer.classFiles)) {
                    return definer;
                }
            }
            Definer definer = new Definer(parent, classFiles);
            known.add(new WeakReference<>(definer));
            return definer;
        }
    }

    private boolean hasFiles(Map<String, byte[]> others) {
        return classFiles.keySet().equals(others.keySet())
                && classFiles.entrySet().stream()
                        .allMatch(file -> Arrays.equals(file.getValue(), others.get(file.getKey())));
    }

    private static final class Definer extends ClassLoader {
        final Map<String, byte[]> classFiles;

        Definer(ClassLoader parent, Map<String, byte[]> classFiles) {
            super(parent);
            this.classFiles = classFiles;
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            byte[] bytes = classFiles.get(name);
            if (bytes == null) {
                throw new ClassNotFoundException(name);
            }
            return defineClass(name, bytes, 0, bytes.length);
        }
    }
}
