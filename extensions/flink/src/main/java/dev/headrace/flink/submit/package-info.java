/** The client's side: checks, settings, translation and the handle on a running job. */
@NullMarked
package dev.headrace.flink.submit;

import org.jspecify.annotations.NullMarked;
