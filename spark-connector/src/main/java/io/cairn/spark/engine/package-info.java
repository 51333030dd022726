/** What every part needs of Spark: its types, tasks and memory, and ways around Scala. */
@NullMarked
package io.cairn.spark.engine;

import org.jspecify.annotations.NullMarked;
