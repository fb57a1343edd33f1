/** For extensions that pass a job's figures on to a monitoring system. */
package dev.headrace.datastream.spi.metrics;
