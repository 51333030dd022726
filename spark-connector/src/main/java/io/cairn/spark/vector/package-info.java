/** Cairn's and Parquet's column batches as Spark's, without copying. */
@NullMarked
package io.cairn.spark.vector;

import org.jspecify.annotations.NullMarked;
