/** Exchanges between threads, through files and over a socket. */
@NullMarked
package dev.headrace.benchmarks.network;

import org.jspecify.annotations.NullMarked;
