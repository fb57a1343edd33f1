package dev.headrace.memory;

import java.io.IOException;
import java.util.HashMap;
import java.util.Map;

/**
 * The resources that the users of one {@link MemoryManager} share, by name.
 *
 * <p><b>Thread:</b> any. Resources are created and closed under this object's lock, so a slow one holds up no page.
 */
final class SharedResources {
    private final MemoryManager memory;
    private final Map<String, Entry> entries = new HashMap<>();

    SharedResources(MemoryManager memory) {
        this.memory = memory;
    }

    synchronized <T extends AutoCloseable> SharedResource<T> lease(
            String name, Class<T> type, long bytes, MemoryManager.ResourceFactory<? extends T> factory)
            throws Exception {
        Entry entry = entries.get(name);
        if (entry == null) {
            entry = new Entry(name, bytes, factory);
            entries.put(name, entry);
        } else if (!type.isInstance(entry.resource)) {
            throw new IllegalArgumentException("The %s is a %s, not a %s; give each resource a name of its own."
                    .formatted(entry, entry.resource.getClass().getName(), type.getName()));
        }
        entry.leases++;
        return new SharedResource<>(type.cast(entry.resource), entry.bytes, entry::endLease);
    }

    private final class Entry {
        private final String name;
        private final long bytes;
        private final AutoCloseable resource;
        private int leases;

        Entry(String name, long bytes, MemoryManager.ResourceFactory<? extends AutoCloseable> factory)
                throws Exception {
            this.name = name;
            this.bytes = bytes;
            memory.reserve(this, bytes);
            try {
                resource = factory.create(bytes);
            } catch (Exception | Error e) {
                memory.releaseAll(this);
                throw e;
            }
        }

        void endLease() throws IOException {
            synchronized (SharedResources.this) {
                if (--leases > 0) {
                    return;
                }
                entries.remove(name);
                try {
                    resource.close();
                } catch (Exception e) {
                    throw new IOException("The " + this + " failed to close: " + e, e);
                } finally {
                    memory.releaseAll(this);
                }
            }
        }

        @Override
        public String toString() {
            return "shared resource \"" + name + "\"";
        }
    }
}
