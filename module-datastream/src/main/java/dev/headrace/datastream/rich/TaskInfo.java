package dev.headrace.datastream.rich;

/** Which of an operator's parallel subtasks this is. */
public interface TaskInfo {
    String getTaskName();

    /** From 0. */
    int getIndexOfThisSubtask();

    int getNumberOfParallelSubtasks();

    int getMaxNumberOfParallelSubtasks();

    /** From 0. */
    int getAttemptNumber();

    /** Such as {@code Map (1/4)#0}. */
    default String getTaskNameWithSubtasks() {
        return getTaskName() + " (" + (getIndexOfThisSubtask() + 1) + "/" + getNumberOfParallelSubtasks() + ")#"
                + getAttemptNumber();
    }
}
