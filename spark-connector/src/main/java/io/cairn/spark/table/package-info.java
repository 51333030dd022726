/** Spark's kinds of table that can be written, and those of metadata. */
@NullMarked
package io.cairn.spark.table;

import org.jspecify.annotations.NullMarked;
