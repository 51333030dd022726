/** The benchmark: prepares inputs, runs each side in a JVM of its own, and compares them. */
@NullMarked
package io.cairn.it.benchmark;

import org.jspecify.annotations.NullMarked;
