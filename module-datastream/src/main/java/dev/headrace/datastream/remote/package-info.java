/** A typed stream from a job in one process to a job in another. It is a data link, not a cluster: it schedules nothing. */
package dev.headrace.datastream.remote;
