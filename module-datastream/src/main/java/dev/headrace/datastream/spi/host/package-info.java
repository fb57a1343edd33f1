/**
 * For a program that runs a job's chains in place of the embedded executor, as the Flink runner does. It implements
 * {@link dev.headrace.datastream.spi.host.Host} and drives a {@link dev.headrace.datastream.spi.host.HostedChain} for each
 * subtask.
 */
package dev.headrace.datastream.spi.host;
