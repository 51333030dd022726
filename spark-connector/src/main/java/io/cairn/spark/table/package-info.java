/** Spark's kinds of table: to read, to write, to create, and of metadata. */
@NullMarked
package io.cairn.spark.table;

import org.jspecify.annotations.NullMarked;
