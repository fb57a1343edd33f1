/** Channels between processes, over TCP, with credit-based flow control. Start from {@link dev.headrace.network.remote.ConnectionManager}. */
package dev.headrace.network.remote;
