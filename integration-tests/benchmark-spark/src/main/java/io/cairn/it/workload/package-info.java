/**
 * The benchmark's warm workloads: each side's main class repeats them in one JVM and prints times.
 */
@NullMarked
package io.cairn.it.workload;

import org.jspecify.annotations.NullMarked;
