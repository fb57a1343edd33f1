package dev.headrace.datastream.functions;

import java.io.Serializable;

/** User code in a job. Each parallel subtask works on its own copy, made by Java serialization when the job starts. */
public interface Function extends Serializable {}
