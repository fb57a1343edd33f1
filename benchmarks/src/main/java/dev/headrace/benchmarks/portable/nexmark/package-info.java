/** The Nexmark auction benchmark, written from its description. */
@NullMarked
package dev.headrace.benchmarks.portable.nexmark;

import org.jspecify.annotations.NullMarked;
