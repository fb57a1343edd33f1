package dev.headrace.datastream.spi.runner;

import java.util.ArrayList;
import java.util.List;
import java.util.ServiceLoader;

/** The runners on the class path, which is searched once. */
final class InstalledRunners {
    static final List<JobRunner> ALL = find();

    private InstalledRunners() {}

    private static List<JobRunner> find() {
        List<JobRunner> found = new ArrayList<>();
        if (!JobRunner.class.getModule().isNamed()) {
            for (JobRunner runner : ServiceLoader.load(JobRunner.class, JobRunner.class.getClassLoader())) {
                found.add(runner);
            }
        }
        return found;
    }
}
