package dev.headrace.memory.lock;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LockedFileTest {
    @TempDir
    Path folder;

    @Test
    void anotherClassLoaderNeitherGetsTheLockNorEndsIt() throws Exception {
        Path file = folder.resolve("lock");
        Path link = Files.createSymbolicLink(folder.resolve("link"), folder).resolve("lock");
        URL[] classes = {LockedFile.class.getProtectionDomain().getCodeSource().getLocation()};
        try (URLClassLoader other = new URLClassLoader(classes, null);
                LockedFile held = LockedFile.createLocked(file)) {
            Method tryLock =
                    other.loadClass(LockedFile.class.getName()).getMethod("tryLock", Path.class, OpenOption[].class);

            assertThat(tryLock.invoke(null, link, new OpenOption[0])).isNull();
            assertThat(held.channel().isOpen()).isTrue();
            assertThat(isFreeForOtherProcesses(file)).isFalse();
        }
        try (LockedFile again = LockedFile.tryLock(link)) {
            assertThat(again).isNotNull();
        }
    }

    private boolean isFreeForOtherProcesses(Path file) throws Exception {
        Path probe = Files.writeString(folder.resolve("Probe.java"), """
                class Probe {
                    public static void main(String[] args) throws Exception {
                        System.out.print(new java.io.RandomAccessFile(args[0], "rw").getChannel().tryLock() != null);
                    }
                }""");
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        Process process =
                new ProcessBuilder(java, "-XX:TieredStopAtLevel=1", probe.toString(), file.toString()).start();
        String answer = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(answer).isIn("true", "false");
        return Boolean.parseBoolean(answer);
    }
}
