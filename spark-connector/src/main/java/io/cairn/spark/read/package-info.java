/** Scans: what Spark pushes down, and the tasks that read. */
@NullMarked
package io.cairn.spark.read;

import org.jspecify.annotations.NullMarked;
