/** Joins that look up keys in place of a scan. */
@NullMarked
package io.cairn.spark.join;

import org.jspecify.annotations.NullMarked;
