/** The jobs behind the headline figures. */
@NullMarked
package dev.headrace.benchmarks.portable.race;

import org.jspecify.annotations.NullMarked;
