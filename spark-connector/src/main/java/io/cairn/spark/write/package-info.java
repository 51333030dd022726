/** Writes: rows are spooled as sorted runs, merged into HFiles, and committed. */
@NullMarked
package io.cairn.spark.write;

import org.jspecify.annotations.NullMarked;
