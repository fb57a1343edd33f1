/** Runs a whole job on the calling thread, a step at a time. The test kit is built on this. */
package dev.headrace.datastream.spi.host.stepped;
