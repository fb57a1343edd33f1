package dev.headrace.datastream.connector;

/** Where a {@link Committer} will run. */
public interface CommitterInitContext extends InitContext {}
