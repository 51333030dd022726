/** Spark's DataSourceV2 on scan plans: the format {@code cairn}, and a catalog. */
@NullMarked
package io.cairn.spark;

import org.jspecify.annotations.NullMarked;
