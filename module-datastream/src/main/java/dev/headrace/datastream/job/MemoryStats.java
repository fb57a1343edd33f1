package dev.headrace.datastream.job;

/**
 * Memory in use and its limits, in bytes. The heap is the whole JVM's, garbage included; the rest is the job's own.
 *
 * @param buffersUsed of the pool that exchanges draw on: being filled, or waiting to be read
 * @param managedLimit 0 until something asks for managed memory
 */
public record MemoryStats(
        long heapUsed, long heapLimit, long buffersUsed, long buffersLimit, long managedUsed, long managedLimit) {}
