/** What users call: Flink's connectors in Headrace jobs, and Headrace's serializers in Flink jobs. The packages below are internal. */
@NullMarked
package dev.headrace.flink;

import org.jspecify.annotations.NullMarked;
