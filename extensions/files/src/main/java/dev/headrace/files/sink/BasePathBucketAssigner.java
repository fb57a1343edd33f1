package dev.headrace.files.sink;

/** Puts all files straight into the sink's folder. */
public class BasePathBucketAssigner<T> implements BucketAssigner<T, String> {
    private static final long serialVersionUID = 1L;

    public BasePathBucketAssigner() {}

    @Override
    public String getBucketId(T element, Context context) {
        return "";
    }
}
